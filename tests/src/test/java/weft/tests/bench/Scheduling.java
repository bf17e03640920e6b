package weft.tests.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** Weft beside itself: what more workers gain, what too many lose, and how long a task is kept waiting. */
final class Scheduling {
    private static final Set<String> KINDS = Set.of("concurrent", "primitive");

    private final Path root;
    private final List<Workload> withTasks;
    private final int rounds;

    Scheduling(Path root, List<Workload> known, int rounds) {
        this.root = root;
        this.rounds = rounds;
        Stream<Workload> raced = known.stream().filter(workload -> KINDS.contains(workload.kind()));
        Stream<Workload> peerless = Stream.of(own("seats", 5_000_000), own("thread", 2_000), own("printing", 300_000));
        withTasks = Stream.concat(raced, peerless).toList();
    }

    void run() throws IOException, InterruptedException {
        print("%n%-11s %12s %12s %9s", "speed-up", "1 worker, ms", "2 workers", "ratio");
        for (Workload workload : List.of(
                own("forkjoin", 39),
                own("pipeline", 50_000),
                own("pool", 100_000),
                own("pairs", 5_000_000),
                own("callbacks", 200_000),
                own("parallel", 20_000_000),
                own("readers", 200_000_000))) {
            Race race = race(workload, List.of("--workers", "2"), List.of(List.of("--workers", "1")));
            print(
                    "%-11s %12.1f %12.1f %8.2fx",
                    workload.name(), race.weft() * race.ratio() / 1e6, race.weft() / 1e6, race.ratio());
        }

        print("%n%-11s %12s %12s %12s", "time/default", "8 workers", "64 workers", "in a session");
        List<List<String>> variants = List.of(List.of("--workers", "8"), List.of("--workers", "64"), List.of("-i"));
        for (Workload workload : withTasks) {
            Race race = race(workload, List.of(), variants);
            StringBuilder row = new StringBuilder();
            for (long time : race.peers().values()) {
                row.append(String.format(Locale.ROOT, " %11.2fx", (double) time / race.weft()));
            }
            print("%-11s%s", workload.name(), row);
        }

        Race variables = race(own("variables", 5_000_000), List.of(), List.of(List.of("-i")));
        print("%ntop-level variables in a session: %.2fx the time", variables.ratio());
        print("waking a task beside a busy waker, median: %.0f us", figure("wake", 500) / 1e3);
        print("a 1 ms sleep beside 100 spinning tasks, 99th percentile: %.1f ms", figure("oversleep", 500) / 1e6);
        print("a parked task: %d bytes", figure("footprint", 1_000_000));
    }

    private Race race(Workload workload, List<String> options, List<List<String>> variants)
            throws IOException, InterruptedException {
        List<Contender> others = new ArrayList<>();
        for (List<String> variant : variants) {
            Contender weft = Contender.weft(root, workload, variant);
            others.add(new Contender(String.join(" ", variant), weft.command(), weft.environment()));
        }
        return Race.run(workload, Contender.weft(root, workload, options), others, rounds);
    }

    /** For a program that prints what it has measured in place of a time. */
    private long figure(String program, long size) throws IOException, InterruptedException {
        return race(own(program, size), List.of(), List.of()).weft();
    }

    private static Workload own(String name, long size) {
        return new Workload(name, "scheduling", size, OptionalLong.empty(), List.of());
    }

    private static void print(String format, Object... values) {
        System.out.printf(Locale.ROOT, format + "%n", values);
    }
}
