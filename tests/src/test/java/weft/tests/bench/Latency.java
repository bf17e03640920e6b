package weft.tests.bench;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** How long Weft makes a person wait, beside the JDK's own tools. Every figure is in nanoseconds until it is printed. */
final class Latency {
    private static final String ONE_LINER =
            "var c = new Chan<i64>(); spawn { for (i in 0..3) c.send(i); c.close(); } for (v in c) print(v);";
    private static final Pattern MARK = Pattern.compile("mark (\\d+)");
    private static final int FIRST_INPUTS = 300;
    private static final int ALL_INPUTS = 10_000;
    private static final int WINDOW = 100;

    /** Ten lines of a script. Each function calls the one before it, so that none is dead code. */
    private static final String FUNCTION = """
            fn step$n(i64[] values, i64 n) -> i64 {
                i64 total = n * $n;
                for (i in 0..values.len()) {
                    if (values[i] > n) total += values[i] - i;
                    else total ^= i << 2;
                }
                if (total % 7 == 3) total = -total;
                return n <= 0 ? total : total + step$previous(values, n - 1);
            }

            """;

    private final Path folder;
    private final String weft;
    private final Path jdk = Path.of(System.getProperty("java.home"), "bin");
    private final Map<String, List<Long>> samples = new HashMap<>();

    Latency(Path root) throws IOException {
        folder = Files.createDirectories(root.resolve("target/bench/latency"));
        weft = root.resolve("scripts/weft").toString();
    }

    void run(int rounds) throws IOException, InterruptedException {
        Files.writeString(
                folder.resolve("Hello.java"),
                "class Hello { public static void main(String[] a) { System.out.println(1); } }");
        Files.writeString(folder.resolve("large.lx"), script(1000));
        Files.writeString(folder.resolve("session.txt"), session("print(\"mark\", now());", ALL_INPUTS));
        Files.writeString(
                folder.resolve("session.jsh"),
                session("System.out.println(\"mark \" + System.nanoTime());", FIRST_INPUTS));
        // The first launch may build.
        time(weft, "--version");
        for (int round = 0; round < rounds; round++) {
            round();
        }
        System.out.printf(Locale.ROOT, "%n%-28s %9s %9s %-22s %7s%n", "latency, ms", "weft", "against", "", "ratio");
        row("weft -e", "java Hello.java");
        row("the prompt appears", "weft -e");
        row("an input, of the first 300", "jshell");
        row("the 10,000th input", "the 300th");
        row("a 10,000-line script", "java Hello.java");
    }

    private void round() throws IOException, InterruptedException {
        for (int i = 0; i < 3; i++) {
            add("java Hello.java", time(jdk.resolve("java").toString(), "Hello.java"));
            add("weft -e", time(weft, "-e", ONE_LINER));
            add("the prompt appears", prompt());
        }
        add("a 10,000-line script", time(weft, "large.lx"));
        long[] marks = marks(new ProcessBuilder(weft)
                .redirectInput(folder.resolve("session.txt").toFile()));
        int early = FIRST_INPUTS / WINDOW;
        int late = ALL_INPUTS / WINDOW;
        add("an input, of the first 300", (marks[early] - marks[0]) / FIRST_INPUTS);
        add("the 300th", (marks[early] - marks[early - 1]) / WINDOW);
        add("the 10,000th input", (marks[late] - marks[late - 1]) / WINDOW);
        marks = marks(new ProcessBuilder(jdk.resolve("jshell").toString(), "--execution", "local", "-")
                .redirectInput(folder.resolve("session.jsh").toFile()));
        add("jshell", (marks[early] - marks[0]) / FIRST_INPUTS);
    }

    private static String script(int functions) {
        StringBuilder text = new StringBuilder("fn step0(i64[] values, i64 n) -> i64 { return n; }\n");
        for (int i = 1; i <= functions; i++) {
            text.append(FUNCTION.replace("$n", "" + i).replace("$previous", "" + (i - 1)));
        }
        return text + "print(step" + functions + "([1, 2, 3], " + functions + "));\n";
    }

    /** Declarations, assignments and expressions that are valid in both languages, and a mark after every window. */
    private static String session(String mark, int inputs) {
        StringBuilder text = new StringBuilder(mark + "\n");
        for (int i = 0; i < inputs; i++) {
            String variable = "v" + i / 3;
            text.append(
                    switch (i % 3) {
                        case 0 -> "var " + variable + " = " + i + ";\n";
                        case 1 -> variable + " += 7;\n";
                        default -> variable + " * 6\n";
                    });
            text.append((i + 1) % WINDOW == 0 ? mark + "\n" : "");
        }
        return text.toString();
    }

    private long time(String... command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        output(new ProcessBuilder(command));
        return System.nanoTime() - start;
    }

    private long[] marks(ProcessBuilder command) throws IOException, InterruptedException {
        return MARK.matcher(output(command))
                .results()
                .mapToLong(mark -> Long.parseLong(mark.group(1)))
                .toArray();
    }

    private String output(ProcessBuilder command) throws IOException, InterruptedException {
        Path log = folder.resolve("output.txt");
        int status = command.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();
        if (status != 0) {
            throw new IOException(command.command() + " exited with " + status + "; see " + log);
        }
        return Files.readString(log);
    }

    /** The terminal comes from util-linux's {@code script}. */
    private long prompt() throws IOException, InterruptedException {
        ProcessBuilder command =
                new ProcessBuilder("script", "-qec", "stty rows 24 cols 80; exec \"$WEFT\"", "/dev/null");
        command.environment()
                .putAll(Map.of(
                        "WEFT",
                        weft,
                        "SHELL",
                        "/bin/sh",
                        "TERM",
                        "xterm-256color",
                        "XDG_STATE_HOME",
                        folder.toString()));
        long start = System.nanoTime();
        Process process = command.start();
        try (InputStream screen = process.getInputStream()) {
            StringBuilder shown = new StringBuilder();
            while (shown.indexOf("weft>") < 0) {
                int next = screen.read();
                if (next < 0) {
                    throw new IOException("no prompt appeared: " + shown);
                }
                shown.append((char) next);
            }
            long elapsed = System.nanoTime() - start;
            process.getOutputStream().write(":quit\r".getBytes(StandardCharsets.UTF_8));
            process.getOutputStream().flush();
            process.waitFor();
            return elapsed;
        }
    }

    private void add(String name, long nanoseconds) {
        samples.computeIfAbsent(name, _ -> new ArrayList<>()).add(nanoseconds);
    }

    private double milliseconds(String name) {
        return Race.median(samples.get(name).stream().mapToLong(Long::longValue).toArray()) / 1e6;
    }

    private void row(String name, String against) {
        System.out.printf(
                Locale.ROOT,
                "%-28s %9.2f %9.2f %-22s %6.2fx%n",
                name,
                milliseconds(name),
                milliseconds(against),
                against,
                milliseconds(against) / milliseconds(name));
    }
}
