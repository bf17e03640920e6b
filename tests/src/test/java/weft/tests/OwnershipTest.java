package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.tests.ownership.GeneratedProgram;

/** Generated programs must release every object exactly when a model of the language does, and leak nothing. */
class OwnershipTest {
    @ParameterizedTest(name = "seed {0}")
    @MethodSource("weft.tests.Seeds#chosen")
    void aProgramPrintsWhatTheModelDoes(long seed, @TempDir Path folder) throws IOException, InterruptedException {
        GeneratedProgram program = GeneratedProgram.of(seed);
        Files.writeString(folder.resolve("generated.lx"), program.text());
        Transcript run = Weft.inProcess(folder, List.of("generated.lx"), new byte[0], Duration.ofMinutes(1), true);
        assertThat(run.status())
                .as("seed %d: %s%n%s", seed, run.stderr(), program.text())
                .isZero();
        assertThat(run.stdout()).as("seed %d:%n%s", seed, program.text()).isEqualTo(program.output());
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("weft.tests.Seeds#few")
    void collectingAtEveryChanceChangesNothing(long seed) {
        GeneratedProgram program = GeneratedProgram.of(seed);
        String littered = Litter.ALONE.addTo(program.text(), seed);
        Transcript run = Weft.alwaysCollecting(littered);
        assertThat(run.status())
                .as("seed %d: %s%n%s", seed, run.stderr(), littered)
                .isZero();
        assertThat(run.stdout()).as("seed %d:%n%s", seed, littered).isEqualTo(program.output());
    }
}
