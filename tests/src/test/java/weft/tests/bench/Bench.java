package weft.tests.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The command line of scripts/bench. It needs only the JDK, so that it runs from source. */
public final class Bench {
    private static final String USAGE = """
            usage: scripts/bench [--rounds N] [--workers N] [--no-peers] [WORKLOAD[=N] | KIND | latency | scheduling | debugging | text | growth | library]...
                   scripts/bench scaling [--help]

            Runs each workload (by default, all) in Weft and in every peer that can be built here, checks the
            checksums, and prints median times. The rival is the fastest peer; go/1 is Go with one worker.
            The ratio is the rival's time over Weft's: above 1, Weft is faster.
            A KIND is concurrent, primitive, sequential or varied.
            `scheduling` compares Weft with itself: speed-ups, delays, large pools, the prompt and memory.
            `debugging` measures what --race, --trace and --explore cost.
            `latency` times start-up, the prompt and compilation, beside `java Hello.java` and jshell.
            `text` times the examples wc.lx and grep.lx on 500 MB, beside wc and grep.
            `growth` times each library operation at two sizes, and fails if one grows faster than it should.
            `library` times the everyday operations at two sizes, beside Go's.
            `scaling` runs programs on a simulated machine with many cores.

              --rounds N    interleaved runs of each contender (default 3)
              --workers N   the size of Weft's pool (default: its own)
              --no-peers    time Weft alone
            """;

    private final Path root;
    private final List<Workload> known;
    private final List<Workload> chosen = new ArrayList<>();
    private final List<String> weftOptions = new ArrayList<>();
    private int rounds = 3;
    private boolean withPeers = true;
    private boolean latency;
    private boolean scheduling;
    private boolean debugging;
    private boolean text;
    private boolean growth;
    private boolean library;

    private Bench(Path root) throws IOException {
        this.root = root;
        known = Workload.readAll(root);
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Bench bench = new Bench(Path.of(System.getProperty("weft.root")));
        String usage = USAGE + "\nWorkloads: "
                + String.join(" ", bench.known.stream().map(Workload::name).toList());
        if (List.of(arguments).contains("--help")) {
            System.out.println(usage);
            return;
        }
        try {
            bench.parse(new ArrayDeque<>(List.of(arguments)));
        } catch (IllegalArgumentException e) {
            System.err.println("bench: " + e.getMessage() + "\n" + usage);
            System.exit(2);
        }
        System.exit(bench.run() ? 0 : 1);
    }

    private void parse(ArrayDeque<String> arguments) {
        while (!arguments.isEmpty()) {
            String argument = arguments.remove();
            switch (argument) {
                case "--rounds" -> rounds = positive(arguments.poll());
                case "--workers" -> weftOptions.addAll(List.of(argument, Integer.toString(positive(arguments.poll()))));
                case "latency" -> latency = true;
                case "debugging" -> debugging = true;
                case "scheduling" -> scheduling = true;
                case "text" -> text = true;
                case "library" -> library = true;
                case "growth" -> growth = true;
                case "--no-peers" -> withPeers = false;
                case "concurrent", "primitive", "sequential", "varied" ->
                    known.stream()
                            .filter(workload -> workload.kind().equals(argument))
                            .forEach(chosen::add);
                default -> chosen.add(named(argument));
            }
        }
    }

    private Workload named(String argument) {
        String[] parts = argument.split("=", 2);
        Workload workload = known.stream()
                .filter(each -> each.name().equals(parts[0]))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("unknown workload or option: " + argument));
        return parts.length == 1 ? workload : workload.withSize(positive(parts[1]));
    }

    static int positive(String text) {
        if (text == null || !text.matches("[1-9]\\d{0,8}")) {
            throw new IllegalArgumentException("expected a positive number" + (text == null ? "" : ", not " + text));
        }
        return Integer.parseInt(text);
    }

    private boolean run() throws IOException, InterruptedException {
        boolean passed =
                ((latency || debugging || scheduling || text || growth || library) && chosen.isEmpty()) || race();
        try {
            if (scheduling) {
                new Scheduling(root, known, rounds).run();
            }
            if (debugging) {
                new Debugging(root, rounds).run(known);
            }
            if (text) {
                new TextTools(root, rounds).run();
            }
            if (growth) {
                passed &= Growth.run(root, rounds);
            }
            if (library) {
                passed &= LibraryOperations.run(root, rounds, withPeers);
            }
            if (latency) {
                new Latency(root).run(rounds);
            }
        } catch (IOException e) {
            System.out.println("FAILED: " + e.getMessage());
            return false;
        }
        return passed;
    }

    private boolean race() throws IOException, InterruptedException {
        Path built = root.resolve("target/bench");
        boolean passed = !withPeers
                || new ProcessBuilder(root.resolve("tests/bench/peers/build").toString(), built.toString())
                                .inheritIO()
                                .start()
                                .waitFor()
                        == 0;
        if (!System.getProperty("os.arch").equals("aarch64")) {
            System.out.println("This is not arm64: Weft's times are the simulator's, and say nothing of native speed.");
        }
        System.out.println(
                Runtime.getRuntime().availableProcessors() + " cores; medians of " + rounds + "\n\n" + Race.HEADING);
        List<Race> races = new ArrayList<>();
        for (Workload workload : chosen.isEmpty() ? known : chosen) {
            try {
                races.add(Race.run(
                        workload,
                        Contender.weft(root, workload, weftOptions),
                        withPeers ? Contender.peers(built, workload) : List.of(),
                        rounds));
                System.out.println(races.getLast().row());
            } catch (IOException e) {
                System.out.println(workload.name() + " FAILED: " + e.getMessage());
                passed = false;
            }
        }
        for (String kind : List.of("concurrent", "primitive", "sequential", "varied")) {
            printMean(
                    kind,
                    races.stream()
                            .filter(race -> race.workload().kind().equals(kind))
                            .toList());
        }
        return passed;
    }

    private static void printMean(String kind, List<Race> races) {
        double[] logarithms = races.stream()
                .filter(race -> !race.peers().isEmpty())
                .mapToDouble(race -> Math.log(race.ratio()))
                .toArray();
        if (logarithms.length > 1) {
            System.out.printf(
                    Locale.ROOT,
                    "geometric mean of %d %s ratios: %.2fx%n",
                    logarithms.length,
                    kind,
                    Math.exp(Arrays.stream(logarithms).sum() / logarithms.length));
        }
    }
}
