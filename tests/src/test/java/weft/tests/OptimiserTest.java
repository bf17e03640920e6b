package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.tests.arithmetic.RandomProgram;

/** Generated programs must print the same with the optimiser as without, and leak nothing. */
class OptimiserTest {
    @ParameterizedTest(name = "seed {0}")
    @MethodSource("weft.tests.Seeds#chosen")
    void optimisingChangesNothingThatAProgramPrints(long seed) {
        String program = RandomProgram.of(seed);
        Transcript plain = run(program, "--no-optimise");
        assertThat(plain.status())
                .as("seed %d: %s%n%s", seed, plain.stderr(), program)
                .isZero();
        Transcript optimised = run(program);
        assertThat(optimised.stderr()).as("seed %d:%n%s", seed, program).isEqualTo(plain.stderr());
        assertThat(optimised.stdout()).as("seed %d:%n%s", seed, program).isEqualTo(plain.stdout());
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("weft.tests.Seeds#few")
    void neitherDoesCollectingAtEveryChance(long seed) {
        String program = RandomProgram.of(seed);
        String littered = Litter.ALONE.addTo(program, seed);
        assertThat(Weft.alwaysCollecting(littered))
                .as("seed %d:%n%s", seed, littered)
                .isEqualTo(run(program, "--no-optimise"));
    }

    private static Transcript run(String program, String... options) {
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("-e", program));
        return Weft.inProcess(Path.of(""), arguments, new byte[0], Weft.PATIENCE, true);
    }
}
