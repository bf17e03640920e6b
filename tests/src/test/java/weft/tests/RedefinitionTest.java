package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.tests.redefinition.RandomSession;

/** After any inputs, a call must do what it would in a script of the newest definitions. */
class RedefinitionTest {
    @ParameterizedTest(name = "seed {0}")
    @MethodSource("weft.tests.Seeds#chosen")
    void everyCallFollowsTheNewestDefinitions(long seed) {
        RandomSession random = RandomSession.of(seed);
        Transcript script = Weft.piped(Path.of(""), "", "-e", random.script());
        assertThat(script.status())
                .as("seed %d: %s%n%s", seed, script.stderr(), random.script())
                .isZero();
        Transcript session = Weft.piped(Path.of(""), random.inputs());
        assertThat(session.stdout())
                .as("seed %d: %s%n%s", seed, session.stderr(), random.inputs())
                .isEqualTo(script.stdout());
        assertThat(session.stderr())
                .as("seed %d, in which everything can follow:%n%s", seed, random.inputs())
                .doesNotContain("no longer compiles", "still cannot", "still running the old serve", "internal");
    }
}
