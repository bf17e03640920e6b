package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.tests.escapes.Attempt;
import weft.tests.escapes.Cargo;

/** By whatever routes a value travels, a program is refused if it lets the value out, and otherwise runs. */
class EscapesTest {
    @ParameterizedTest(name = "seed {0}")
    @MethodSource("weft.tests.Seeds#chosen")
    void aProgramThatLetsItOutIsRefused(long seed) {
        for (Cargo cargo : Cargo.values()) {
            Attempt attempt = Attempt.of(seed, cargo, true);
            assertRefused(attempt, run(attempt), seed);
        }
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("weft.tests.Seeds#chosen")
    void aProgramThatKeepsItInRuns(long seed) {
        for (Cargo cargo : Cargo.values()) {
            Attempt attempt = Attempt.of(seed, cargo, false);
            Transcript run = run(attempt);
            if (attempt.known() || run.status() == 0) {
                assertThat(run).as("seed %d:%n%s", seed, attempt.text()).isEqualTo(new Transcript(0, "42\n", ""));
            } else {
                assertRefused(attempt, run, seed);
            }
        }
    }

    private static void assertRefused(Attempt attempt, Transcript run, long seed) {
        assertThat(run.stderr().lines().filter(line -> line.contains("error: ")))
                .as("seed %d:%n%s", seed, attempt.text())
                .isNotEmpty()
                .allMatch(line -> line.contains(attempt.error()));
        assertThat(run.status()).isOne();
    }

    /** A simulated run always checks the heap when assertions are on. */
    private static Transcript run(Attempt attempt) {
        List<String> arguments = List.of("--simulate", "--workers", "1", "-e", attempt.text());
        return Weft.inProcess(Path.of("."), arguments, new byte[0], Weft.PATIENCE, true);
    }
}
