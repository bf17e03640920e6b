package weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scripts as editors save them, and standard streams that fail. */
class FilesAndPipesTest {
    private static final Duration LIMIT = Duration.ofSeconds(20);

    @TempDir
    Path folder;

    @Test
    void aScriptMayHaveAnyLineEndsOrBeEmpty() throws IOException {
        for (String end : List.of("\n", "\r\n", "\r")) {
            Files.writeString(folder.resolve("a.lx"), String.join(end, "// One.", "#define N 1", "print(N);"));
            assertThat(Weft.piped(folder, "", "a.lx")).isEqualTo(new Transcript(0, "1\n", ""));
        }
        Files.writeString(folder.resolve("a.lx"), "");
        assertThat(Weft.piped(folder, "", "a.lx")).isEqualTo(new Transcript(0, "", ""));
    }

    @Test
    void aStdoutThatWasNeverOpenEndsTheProgramSilently() throws Exception {
        assertThat(redirected(">&-", "loop print(1);")).isEqualTo(new Transcript(0, "", ""));
    }

    @Test
    void aFullStdoutIsAPanic() throws Exception {
        assertThat(redirected(">/dev/full", "print(1);"))
                .isEqualTo(new Transcript(70, "", "panic: cannot write to stdout: No space left on device\n"));
    }

    @Test
    void sigtermEndsALoopAndKeepsTheOutput() throws Exception {
        Process process = Weft.process(folder, List.of("-e", "out(\"1\\nlast\"); loop {}"))
                .start();
        try {
            BufferedReader out = process.inputReader(UTF_8);
            assertThat(out.readLine()).isEqualTo("1");
            process.toHandle().destroy();
            assertThat(process.waitFor(LIMIT)).isTrue();
            assertThat(process.exitValue()).isEqualTo(143);
            assertThat(out.readLine()).isEqualTo("last");
        } finally {
            process.destroyForcibly();
        }
    }

    private Transcript redirected(String redirection, String program) throws IOException, InterruptedException {
        ProcessBuilder command = Weft.process(folder, List.of("-e", program));
        command.command().addAll(0, List.of("sh", "-c", "exec \"$@\" " + redirection, "sh"));
        return Transcript.of(command, new byte[0], LIMIT);
    }
}
