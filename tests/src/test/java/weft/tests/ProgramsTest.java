package weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import weft.runtime.Machine;

/**
 * Runs each program under tests/programs, natively, simulated and unoptimised, against the expectations in its comments.
 * {@code -Dprograms=REGEX} picks some by path, and {@code -Dmode=native}, {@code simulated} or {@code unoptimised} picks one way.
 * {@code -Drepeat=N} runs each N times, and {@code -Dworkers=1,2,8} with those pools in place of its own.
 */
class ProgramsTest {
    private static final Path PROGRAMS = Project.ROOT.resolve("tests/programs");
    private static final int SIMULATOR_PATIENCE = 5;

    @TestFactory
    Stream<DynamicTest> programs() {
        Pattern chosen = Pattern.compile(System.getProperty("programs", ""));
        return Project.files("tests/programs").stream()
                .filter(file ->
                        file.toString().endsWith(".lx") || file.toString().endsWith(".session"))
                .filter(file -> !PROGRAMS.relativize(file).toString().contains("/lib/"))
                .filter(file ->
                        chosen.matcher(PROGRAMS.relativize(file).toString()).find())
                .map(file -> DynamicTest.dynamicTest(PROGRAMS.relativize(file).toString(), () -> test(file)));
    }

    private static void test(Path file) throws IOException, InterruptedException {
        Expectations expected = new Expectations(new String(Files.readAllBytes(file), UTF_8));
        assertThat(expected.expectsAnything())
                .as("it expects something, or is in a folder called lib")
                .isTrue();
        List<Transcript> runs = new ArrayList<>();
        for (String mode : modes(file)) {
            if (System.getProperty("mode", mode).equals(mode)
                    && (!expected.has("only") || expected.words("only").contains(mode))) {
                for (List<String> options : ways(expected, mode)) {
                    try {
                        runs.add(run(file, expected, options));
                        expected.check(runs.getLast());
                    } catch (AssertionError e) {
                        throw new AssertionError(
                                PROGRAMS.relativize(file) + ", " + mode + " " + options + ": " + e.getMessage());
                    }
                }
                // A script that does not compile never reaches a machine of either kind.
                if (file.toString().endsWith(".lx")
                        && runs.getLast().status() == 1
                        && runs.getLast().stderr().contains(": error: ")) {
                    break;
                }
            }
        }
        assumeTrue(!runs.isEmpty());
    }

    /** A session may show its code, so only scripts are also run without the optimiser. */
    private static List<String> modes(Path file) {
        if (!Machine.nativeAvailable()) {
            return List.of("simulated");
        }
        return file.toString().endsWith(".lx")
                ? List.of("native", "simulated", "unoptimised")
                : List.of("native", "simulated");
    }

    /** The options of each run in one mode. */
    private static List<List<String>> ways(Expectations expected, String mode) {
        List<List<String>> ways = new ArrayList<>();
        String chosen = System.getProperty("workers");
        List<String> pools = chosen == null ? expected.words("workers") : List.of(chosen.split(","));
        for (int i = 0; i < Integer.getInteger("repeat", 1); i++) {
            if (mode.equals("simulated")) {
                ways.add(List.of("--simulate"));
            } else if (mode.equals("unoptimised")) {
                ways.add(List.of("--no-optimise"));
            } else if (!pools.isEmpty()) {
                pools.forEach(count -> ways.add(List.of("--workers", count)));
            } else {
                ways.add(List.of());
            }
        }
        return ways;
    }

    private static Transcript run(Path file, Expectations expected, List<String> options)
            throws IOException, InterruptedException {
        boolean simulated = options.contains("--simulate");
        List<String> arguments = new ArrayList<>(expected.words("options"));
        arguments.addAll(options);
        byte[] stdin = new byte[0];
        if (file.toString().endsWith(".session")) {
            stdin = Files.readAllBytes(file);
        } else {
            arguments.add(file.getFileName().toString());
            arguments.addAll(expected.words("arguments"));
        }
        Duration limit = expected.limit().multipliedBy(simulated ? SIMULATOR_PATIENCE : 1);
        return expected.has("process")
                ? Transcript.of(Weft.process(file.getParent(), arguments), stdin, limit)
                : Weft.inProcess(file.getParent(), arguments, stdin, limit, !expected.has("leaks"));
    }
}
