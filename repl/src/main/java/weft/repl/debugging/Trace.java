package weft.repl.debugging;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weft.runtime.Observer;
import weft.stdlib.debugging.Sites;

/** A trace put in order: each task's runs, each with how long the task waited before it and how long it was ready. */
final class Trace {
    /**
     * One run of a task.
     *
     * @param before the task's previous run, which says what it waited for
     * @param wake when it was made ready; null if it had only yielded or been preempted
     */
    record Slice(Observer.Run run, Observer.@Nullable Run before, Observer.@Nullable Wake wake) {
        /** When it became ready to run. */
        long ready() {
            long earliest = before == null ? Long.MIN_VALUE : before.end();
            boolean waited = before == null || before.waitsFor() != null;
            return wake != null ? Math.max(earliest, wake.time()) : waited ? run.start() : earliest;
        }
    }

    private final Sites sites;
    private final List<Slice> slices = new ArrayList<>();
    private final Map<Long, Observer.Run> lastRuns = new HashMap<>();
    private final Set<Observer.Wake> byTasks = new HashSet<>();
    private long start;
    private long end;

    Trace(List<Observer.Event> events, Sites sites) {
        this.sites = sites;
        List<Observer.Event> ordered = new ArrayList<>(events);
        ordered.sort(Comparator.comparingLong(Trace::time).thenComparing(event -> event instanceof Observer.Wake));
        Map<Long, Observer.Run> onWorkers = new HashMap<>();
        Map<Long, Observer.Wake> wakes = new HashMap<>();
        for (Observer.Event event : ordered) {
            switch (event) {
                case Observer.Wake wake -> {
                    wakes.put(wake.task(), wake);
                    Observer.Run waker = onWorkers.get(wake.worker());
                    if (waker != null && wake.time() < waker.end()) {
                        byTasks.add(wake);
                    }
                }
                case Observer.Run run -> {
                    onWorkers.put(run.worker(), run);
                    slices.add(new Slice(
                            run,
                            run.ending() == Observer.Ending.ENDED
                                    ? lastRuns.remove(run.task())
                                    : lastRuns.put(run.task(), run),
                            wakes.remove(run.task())));
                    end = Math.max(end, run.end());
                }
            }
        }
        start = ordered.isEmpty() ? 0 : time(ordered.getFirst());
    }

    private static long time(Observer.Event event) {
        return switch (event) {
            case Observer.Wake wake -> wake.time();
            case Observer.Run run -> run.start();
        };
    }

    /** In order of their start. */
    List<Slice> slices() {
        return slices;
    }

    /** Whether a running task did this, rather than the scheduler between two runs, as it does for a timer. */
    boolean isByTask(Observer.Wake wake) {
        return byTasks.contains(wake);
    }

    /** The last run of each task that has not ended. */
    Collection<Observer.Run> unfinished() {
        return lastRuns.values();
    }

    long start() {
        return start;
    }

    long duration() {
        return Math.max(1, end - start);
    }

    /** Each worker that ran anything, with its name. */
    Map<Long, String> workers() {
        Map<Long, String> names = new TreeMap<>();
        slices.forEach(slice -> names.computeIfAbsent(slice.run().worker(), id -> "worker " + id));
        return names;
    }

    /** Why a run stopped, in words. */
    String ending(Observer.Run run) {
        Sites.Place place = sites.at(run.site());
        if (run.waitsFor() == null) {
            return switch (run.ending()) {
                case ENDED -> "ends";
                case SUSPENDED -> "steps aside";
                case STILL_RUNNING -> "is still running";
            };
        }
        return "waits for " + run.waitsFor() + (place == null ? "" : " at " + place.where());
    }
}
