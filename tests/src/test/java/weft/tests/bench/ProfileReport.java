package weft.tests.bench;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import weft.jit.arm64.isa.Disassembler;
import weft.jit.code.Datum;
import weft.jit.code.ObjectCode;
import weft.runtime.link.LoadedFunction;
import weft.runtime.link.Program;
import weft.runtime.sim.Profile;

/** A many-core run's profile as text: the functions that took the most time, and the cache lines that were waited for. */
final class ProfileReport {
    private static final int FUNCTIONS = 12;
    private static final int PLACES = 8;
    private static final int USES_OF_A_PLACE = 5;
    private static final double PICOSECONDS_PER_NANOSECOND = 1000;

    private final Program program;
    private final Profile profile;
    private final double percent;
    private final TreeMap<Long, Datum> globals = new TreeMap<>();
    private final StringBuilder text = new StringBuilder();

    /** Times are shown as percentages of {@code workerNanoseconds}, so what is missing from 100 is the workers' sleep. */
    ProfileReport(Program program, List<ObjectCode> units, Profile profile, long workerNanoseconds) {
        percent = workerNanoseconds * PICOSECONDS_PER_NANOSECOND / 100;
        this.program = program;
        this.profile = profile;
        units.stream()
                .flatMap(unit -> unit.data().stream())
                .filter(Datum::writable)
                .forEach(datum -> globals.put(program.address(datum.symbol()), datum));
    }

    String text() {
        line("%9s %9s %9s  %s", "running", "for lines", "in C", "% of the workers' time");
        addTimes("all functions", profile.times());
        ToLongFunction<Profile.Time> total = time -> time.running() + time.waiting() + time.system();
        for (var function : largest(profile.times(), time -> functionAt(time.pc()), total, FUNCTIONS)) {
            addTimes(function.getKey(), function.getValue());
        }

        line("%n%9s %9s %9s  %s", "for lines", "transfers", "lines", "where, and the instructions that waited");
        List<List<Profile.Transfers>> lines = new ArrayList<>(profile.transfers().stream()
                .collect(groupingBy(transfers -> transfers.address() / Profile.LINE_BYTES))
                .values());
        for (var place : largest(lines, this::placeOf, ProfileReport::waiting, PLACES)) {
            List<Profile.Transfers> all =
                    place.getValue().stream().flatMap(List::stream).toList();
            line(
                    "%9.1f %9d %9d  %s",
                    waiting(all) / percent, count(all), place.getValue().size(), place.getKey());
            for (var use :
                    largest(all, each -> instructionAt(each.pc()), Profile.Transfers::waiting, USES_OF_A_PLACE)) {
                line("%9.1f %9d %13s %s", waiting(use.getValue()) / percent, count(use.getValue()), "", use.getKey());
            }
        }
        return text.toString();
    }

    private void addTimes(String name, List<Profile.Time> times) {
        line(
                "%9.1f %9.1f %9.1f  %s",
                sum(times, Profile.Time::running) / percent,
                sum(times, Profile.Time::waiting) / percent,
                sum(times, Profile.Time::system) / percent,
                name);
    }

    /** A name for one line. Lines that play the same part, as in each worker's record, get the same name. */
    private String placeOf(List<Profile.Transfers> line) {
        Profile.Transfers worst = line.stream()
                .max(comparingLong(Profile.Transfers::waiting)
                        .thenComparingLong(Profile.Transfers::pc)
                        .thenComparingLong(Profile.Transfers::address))
                .orElseThrow();
        String names = line.stream()
                .map(transfers -> globalAt(transfers.address()))
                .filter(name -> !name.isEmpty())
                .distinct()
                .sorted()
                .collect(joining(", "));
        if (!names.isEmpty()) {
            return "globals " + names;
        }
        return profile.blockAt(worst.address())
                .map(block -> "offset %d of %d bytes that %s allocated"
                        .formatted(worst.address() - block.start(), block.bytes(), functionAt(block.pc())))
                .orElseGet(() -> "heap or stack, used by " + functionAt(worst.pc()));
    }

    private String globalAt(long address) {
        Map.Entry<Long, Datum> below = globals.floorEntry(address);
        return below != null && address < below.getKey() + below.getValue().bytes().length
                ? below.getValue().symbol()
                : "";
    }

    private String functionAt(long pc) {
        LoadedFunction function = program.functionAt(pc);
        return function == null ? "the end of a thread" : function.code().symbol();
    }

    private String instructionAt(long pc) {
        LoadedFunction function = program.functionAt(pc);
        if (function == null) {
            return functionAt(pc);
        }
        int offset = (int) (pc - function.address());
        String instruction = Disassembler.text(function.code().words()[offset / Integer.BYTES]);
        return "%s+0x%x  %s".formatted(function.code().symbol(), offset, instruction);
    }

    /** The items in groups of one name, the heaviest groups first. Those that would show as 0.0 are left out. */
    private <T> List<Map.Entry<String, List<T>>> largest(
            List<T> items, Function<T, String> name, ToLongFunction<T> weight, int most) {
        return items.stream().collect(groupingBy(name, TreeMap::new, toList())).entrySet().stream()
                .filter(group -> sum(group.getValue(), weight) >= percent / 20)
                .sorted(comparingLong(group -> -sum(group.getValue(), weight)))
                .limit(most)
                .toList();
    }

    private static long waiting(List<Profile.Transfers> transfers) {
        return sum(transfers, Profile.Transfers::waiting);
    }

    private static long count(List<Profile.Transfers> transfers) {
        return sum(transfers, Profile.Transfers::count);
    }

    private static <T> long sum(List<T> items, ToLongFunction<T> weight) {
        return items.stream().mapToLong(weight).sum();
    }

    private void line(String format, Object... values) {
        text.append(String.format(Locale.ROOT, format + "%n", values));
    }
}
