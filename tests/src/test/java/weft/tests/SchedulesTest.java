package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.tests.concurrent.ConcurrentProgram;

/** Generated concurrent programs must print their known result, and leak nothing, with any number of workers. */
class SchedulesTest {
    @ParameterizedTest(name = "seed {0}")
    @MethodSource("weft.tests.Seeds#chosen")
    void noScheduleChangesTheResult(long seed) {
        ConcurrentProgram program = ConcurrentProgram.of(seed);
        for (String workers : List.of("1", "2", "8")) {
            List<String> arguments = List.of("--workers", workers, "-e", program.text());
            Transcript run = Weft.inProcess(Path.of(""), arguments, new byte[0], Weft.PATIENCE, true);
            assertThat(withoutExpectedPanics(run))
                    .as("seed %d, %s workers:%n%s", seed, workers, program.text())
                    .isEqualTo(new Transcript(0, program.output(), ""));
        }
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("weft.tests.Seeds#few")
    void norDoesCollectingAtEveryChance(long seed) {
        ConcurrentProgram program = ConcurrentProgram.of(seed);
        String littered = Litter.LOCKED.addTo(program.text(), seed);
        assertThat(withoutExpectedPanics(Weft.alwaysCollecting(littered, "--workers", "2")))
                .as("seed %d:%n%s", seed, littered)
                .isEqualTo(new Transcript(0, program.output(), ""));
    }

    /** A job that fails on purpose is reported if it is cancelled just then. */
    private static Transcript withoutExpectedPanics(Transcript run) {
        String surprises = run.stderr().replaceAll("panic during clean-up: \\d+\n( .*\n)*", "");
        return new Transcript(run.status(), run.stdout(), surprises);
    }
}
