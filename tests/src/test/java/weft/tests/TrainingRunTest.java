package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.repl.TrainingRun;

/** The launcher hides all that a training run says, so one that had stopped working would only make start-up slow. */
class TrainingRunTest {
    @TempDir
    Path state;

    @Test
    void theScriptAndBothSessionsRunToTheirEnds() throws Exception {
        ProcessBuilder command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                TrainingRun.class.getName());
        command.environment().put("XDG_STATE_HOME", state.toString());
        Transcript run = Transcript.of(command, new byte[0], Duration.ofSeconds(60));
        assertThat(run.status()).isZero();
        assertThat(run.stdout()).contains("caught 5");
        assertThat(run.stderr())
                .contains("did you mean square?", "index 2 out of range")
                .doesNotContain("Exception");
        assertThat(state.resolve("weft/history")).content().contains(":asm square");
    }
}
