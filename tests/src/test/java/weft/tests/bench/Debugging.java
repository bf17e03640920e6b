package weft.tests.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;

/** What finding bugs costs: {@code --race} beside Go's {@code -race}, {@code --trace}, and the pace of {@code --explore}. */
final class Debugging {
    private static final int SCHEDULES = 50_000;

    private record Cost(long nanoseconds, long kilobytes) {
        String over(Cost plain) {
            return String.format(
                    Locale.ROOT,
                    "%9.1fx %6.1fx",
                    (double) nanoseconds / plain.nanoseconds,
                    (double) kilobytes / plain.kilobytes);
        }
    }

    private final Path root;
    private final Path scratch;
    private final int rounds;

    Debugging(Path root, int rounds) throws IOException {
        this.root = root;
        this.scratch = Files.createDirectories(root.resolve("target/bench"));
        this.rounds = rounds;
    }

    void run(List<Workload> known) throws IOException, InterruptedException {
        boolean withGo = buildGo("go-plain") && buildGo("go-race", "-race");
        System.out.printf("%n%-11s %10s %7s %10s %7s%n", "races", "weft time", "memory", "go time", "memory");
        for (Workload workload : known) {
            if (workload.kind().equals("concurrent") || workload.kind().equals("sequential")) {
                String weft = cost(Contender.weft(root, workload, List.of("--race")))
                        .over(cost(Contender.weft(root, workload, List.of())));
                System.out.printf("%-11s %s %s%n", workload.name(), weft, withGo ? go(workload) : "");
            }
        }

        Workload pipeline = new Workload("pipeline", "debugging", 50_000, OptionalLong.empty(), List.of());
        Contender traced = Contender.weft(
                root, pipeline, List.of("--trace", scratch.resolve("trace.json").toString()));
        Race race = Race.run(pipeline, Contender.weft(root, pipeline, List.of()), List.of(traced), rounds);
        System.out.printf(Locale.ROOT, "%ntracing the pipeline: %.2fx the time%n", race.ratio());
        System.out.printf(
                Locale.ROOT,
                "exploring: %.0f schedules a second%n",
                1e9 * (SCHEDULES - 1) / (explore(SCHEDULES) - explore(1)));
    }

    private boolean buildGo(String name, String... flags) throws InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                "go", "build", "-buildvcs=false", "-o", scratch.resolve(name).toString()));
        command.addAll(List.of(flags));
        try {
            return new ProcessBuilder(command)
                            .directory(root.resolve("tests/bench/peers/go").toFile())
                            .inheritIO()
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException e) {
            System.out.println("go: skipped, " + e.getMessage());
            return false;
        }
    }

    /** Go's detector keeps kilobytes for each goroutine, so it is given fewer of them. */
    private String go(Workload standard) throws IOException, InterruptedException {
        Workload workload =
                switch (standard.name()) {
                    case "forkjoin" -> standard.withSize(22);
                    case "spawn", "skynet", "parked" -> standard.withSize(10_000);
                    default -> standard;
                };
        List<Cost> costs = new ArrayList<>();
        for (String build : List.of("go-race", "go-plain")) {
            costs.add(cost(new Contender(
                    build,
                    List.of(scratch.resolve(build).toString(), workload.name(), Long.toString(workload.size())),
                    Map.of())));
        }
        return costs.get(0).over(costs.get(1));
    }

    /** One timed run, with its peak resident memory as GNU time gives it. */
    private Cost cost(Contender contender) throws IOException, InterruptedException {
        Path peak = scratch.resolve("peak");
        List<String> command = new ArrayList<>(List.of("time", "-f", "%M", "-o", peak.toString()));
        command.addAll(contender.command());
        long nanoseconds = new Contender(contender.name(), command, contender.environment())
                .run()
                .nanoseconds();
        return new Cost(nanoseconds, Long.parseLong(Files.readString(peak).strip()));
    }

    private long explore(int schedules) throws IOException, InterruptedException {
        long start = System.nanoTime();
        int status = new ProcessBuilder(
                        root.resolve("scripts/weft").toString(),
                        "--explore",
                        Integer.toString(schedules),
                        "scripts/examples/bugs/check_then_act_fixed.lx")
                .directory(root.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
        if (status != 0) {
            throw new IOException("exploring exited with " + status);
        }
        return System.nanoTime() - start;
    }
}
