package weft.repl.debugging;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import weft.repl.text.Table;
import weft.repl.text.Text;
import weft.runtime.Observer;

/** Draws a trace as text: a lane for each worker and each busy task, then where tasks waited longest. An idle worker waits. */
final class Timeline {
    private static final int COLUMNS = 56;
    private static final int MOST_TASKS = 10;
    private static final int MOST_WAITS = 5;

    /** The mark for each of the states below. */
    private static final String MARKS = "·▒█";

    private static final int WAITING = 0;
    private static final int READY = 1;
    private static final int RUNNING = 2;

    /** The time spent in each state in each column. */
    private final class Lane {
        final long[][] time = new long[COLUMNS][MARKS.length()];

        void add(int state, long from, long to) {
            double width = (double) trace.duration() / COLUMNS;
            for (int column = (int) ((from - trace.start()) / width); column < COLUMNS; column++) {
                long left = trace.start() + (long) (column * width);
                if (left >= to) {
                    break;
                }
                long right = trace.start() + (long) ((column + 1) * width);
                time[column][state] += Math.max(0, Math.min(to, right) - Math.max(from, left));
            }
        }

        /** Each column shows the state that took most of it. */
        String draw() {
            StringBuilder text = new StringBuilder();
            for (long[] column : time) {
                int most = RUNNING;
                for (int state = READY; state >= WAITING; state--) {
                    most = column[state] > column[most] ? state : most;
                }
                text.append(column[most] == 0 ? ' ' : MARKS.charAt(most));
            }
            return "|" + text + "|";
        }
    }

    private final Trace trace;

    Timeline(Trace trace) {
        this.trace = trace;
    }

    String draw() {
        Map<Long, Long> busy = new LinkedHashMap<>();
        Map<Long, Long> workerBusy = new HashMap<>();
        for (Trace.Slice slice : trace.slices()) {
            busy.merge(slice.run().task(), slice.run().end() - slice.run().start(), Long::sum);
            workerBusy.merge(
                    slice.run().worker(), slice.run().end() - slice.run().start(), Long::sum);
        }
        Map<Long, Lane> tasks = new TreeMap<>();
        largest(busy, MOST_TASKS).forEach(task -> tasks.put(task, new Lane()));
        Map<Long, Lane> workers = new HashMap<>();
        Map<Long, Long> idleSince = new HashMap<>();
        Map<Long, String> names = new HashMap<>();
        for (Trace.Slice slice : trace.slices()) {
            Observer.Run run = slice.run();
            Lane worker = workers.computeIfAbsent(run.worker(), _ -> new Lane());
            worker.add(WAITING, idleSince.getOrDefault(run.worker(), trace.start()), run.start());
            worker.add(RUNNING, run.start(), run.end());
            idleSince.merge(run.worker(), run.end(), Math::max);
            Lane lane = tasks.get(run.task());
            if (lane != null) {
                names.put(run.task(), run.name());
                fill(lane, slice);
            }
        }
        long end = trace.start() + trace.duration();
        workers.forEach((id, lane) -> lane.add(WAITING, idleSince.getOrDefault(id, end), end));
        for (Observer.Run last : trace.unfinished()) {
            Lane lane = tasks.get(last.task());
            if (lane != null) {
                lane.add(last.waitsFor() == null ? READY : WAITING, last.end(), end);
            }
        }

        Table table = new Table(3);
        trace.workers()
                .forEach((id, name) -> table.add(
                        name,
                        Objects.requireNonNull(workers.get(id)).draw(),
                        Text.duration(workerBusy.getOrDefault(id, 0L))));
        tasks.forEach((id, lane) -> table.add(
                Text.shortened(StepLog.task(id, names.getOrDefault(id, "")), 24),
                lane.draw(),
                Text.duration(busy.getOrDefault(id, 0L))));
        String others = busy.size() > tasks.size() ? " (the busiest " + tasks.size() + " are shown)" : "";
        return Text.printable(table + "█ running  ▒ ready  · waiting   " + Text.duration((double) trace.duration())
                + ", " + Text.count(busy.size(), "task") + others + "\n" + waits());
    }

    private static void fill(Lane lane, Trace.Slice slice) {
        Observer.Run run = slice.run();
        if (slice.before() != null && slice.before().waitsFor() != null) {
            lane.add(WAITING, slice.before().end(), slice.ready());
        }
        if (slice.ready() < run.start()) {
            lane.add(READY, slice.ready(), run.start());
        }
        lane.add(RUNNING, run.start(), run.end());
    }

    private String waits() {
        Map<String, Long> time = new LinkedHashMap<>();
        Map<String, Long> count = new HashMap<>();
        for (Trace.Slice slice : trace.slices()) {
            Observer.Run before = slice.before();
            if (before != null && before.waitsFor() != null) {
                String wait = before.name() + " " + trace.ending(before);
                time.merge(wait, slice.ready() - before.end(), Long::sum);
                count.merge(wait, 1L, Long::sum);
            }
        }
        Table table = new Table(3);
        for (String wait : largest(time, MOST_WAITS)) {
            table.add(
                    "  " + Text.duration(time.getOrDefault(wait, 0L)),
                    Text.count(count.getOrDefault(wait, 0L), "time"),
                    wait);
        }
        return time.isEmpty() ? "" : "the longest waits:\n" + table;
    }

    private static <K> List<K> largest(Map<K, Long> amounts, int most) {
        return amounts.entrySet().stream()
                .sorted(Map.Entry.<K, Long>comparingByValue().reversed())
                .limit(most)
                .map(Map.Entry::getKey)
                .toList();
    }
}
