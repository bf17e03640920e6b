package weft.tests.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import weft.jit.source.CompileError;

/** The command line of {@code scripts/bench scaling}: what many workers gain on the simulated many-core machine. */
public final class Scaling {
    private static final String USAGE = """
            usage: scripts/bench scaling [--workers N,N...] [--profile] [PROGRAM=SIZE]...

            Runs each program twice in one pool, on a simulated machine with a core for every thread. Prints the
            virtual time of the second run, and the speed-up of each run over the first size of pool.
            A PROGRAM is a name in tests/bench/lx, or a file that ends as those do, with `measure`.

              --workers N,N...   the sizes of pool (default 1,16,64)
              --profile          name the functions and the cache lines where the time goes
            """;

    private static final List<String> STANDARD =
            List.of("forkjoin=36", "manypairs=2000000", "jobs=8000", "jobloop=16000");

    private final Path root;
    private final List<Job> jobs = new ArrayList<>();
    private List<Integer> pools = List.of(1, 16, 64);
    private boolean profiles;

    private record Job(String name, Path file, long size) {}

    private Scaling(Path root) {
        this.root = root;
    }

    public static void main(String[] arguments) {
        if (List.of(arguments).contains("--help")) {
            System.out.print(USAGE);
            return;
        }
        Scaling scaling = new Scaling(Path.of(System.getProperty("weft.root")));
        try {
            scaling.parse(new ArrayDeque<>(List.of(arguments)));
        } catch (IllegalArgumentException e) {
            System.err.print("bench: " + e.getMessage() + "\n" + USAGE);
            System.exit(2);
        }
        System.exit(scaling.run() ? 0 : 1);
    }

    private void parse(ArrayDeque<String> arguments) {
        while (!arguments.isEmpty()) {
            String argument = arguments.remove();
            switch (argument) {
                case "--profile" -> profiles = true;
                case "--workers" ->
                    pools = Arrays.stream((arguments.isEmpty() ? "" : arguments.remove()).split(",", -1))
                            .map(Bench::positive)
                            .toList();
                default -> jobs.add(job(argument));
            }
        }
        if (jobs.isEmpty()) {
            STANDARD.forEach(argument -> jobs.add(job(argument)));
        }
    }

    private Job job(String argument) {
        String[] parts = argument.split("=", 2);
        Path file = parts[0].endsWith(".lx") ? Path.of(parts[0]) : root.resolve("tests/bench/lx/" + parts[0] + ".lx");
        if (parts.length == 1 || !Files.isRegularFile(file)) {
            throw new IllegalArgumentException("expected an option, or a program and its size, not " + argument);
        }
        return new Job(parts[0], file, Bench.positive(parts[1]));
    }

    private boolean run() {
        print("%-16s %8s %12s %9s %10s", "simulated", "workers", "virtual us", "speed-up", "first run");
        boolean passed = true;
        for (Job job : jobs) {
            try {
                run(job);
            } catch (IOException | CompileError e) {
                print("%s FAILED: %s", job.name(), String.valueOf(e.getMessage()));
                passed = false;
            }
        }
        return passed;
    }

    private void run(Job job) throws IOException {
        SimulatedProgram program = SimulatedProgram.compile(job.file());
        SimulatedProgram.Runs base = null;
        for (int workers : pools) {
            SimulatedProgram.Runs runs = program.run(job.size(), workers);
            base = base == null ? runs : base;
            if (runs.first().checksum() != base.first().checksum()
                    || runs.second().checksum() != base.first().checksum()) {
                throw new IOException("the checksums differ with " + workers + " workers");
            }
            print(
                    "%-16s %8d %12.1f %8.2fx %9.2fx",
                    job.name(),
                    workers,
                    runs.second().nanoseconds() / 1e3,
                    (double) base.second().nanoseconds() / runs.second().nanoseconds(),
                    (double) base.first().nanoseconds() / runs.first().nanoseconds());
            if (profiles) {
                print("%n%s", runs.profile());
            }
        }
    }

    private static void print(String format, Object... values) {
        System.out.printf(Locale.ROOT, format + "%n", values);
    }
}
