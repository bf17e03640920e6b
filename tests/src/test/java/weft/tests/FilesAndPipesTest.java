package weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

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
    void aStdoutThatWasNeverOpenEndsWhatPrintsSilently() throws Exception {
        Transcript closed = new Transcript(141, "", "");
        assertThat(redirected(">&-", "-e", "loop print(1);")).isEqualTo(closed);
        assertThat(redirected(">&-", "-e", "print(1); exit(3);")).isEqualTo(closed);
        assertThat(redirected(">&-", "--dump-asm", "-e", "print(1);")).isEqualTo(closed);
        assertThat(redirected(">&-", "--help")).isEqualTo(closed);
        assertThat(redirected(">&-", "-e", "eprint(1); exit(3);")).isEqualTo(new Transcript(3, "", "1\n"));
    }

    @Test
    void anEchoToAPipeThatNobodyReadsEndsTheSession() throws Exception {
        Process process = Weft.process(folder, List.of()).start();
        try {
            process.getInputStream().close();
            process.outputWriter(UTF_8).append("6 * 7\nexit(3);\n").close();
            assertThat(process.waitFor(LIMIT)).isTrue();
            assertThat(process.exitValue()).isEqualTo(141);
            assertThat(process.getErrorStream()).isEmpty();
        } finally {
            process.destroyForcibly();
        }
    }

    /** The script makes the pipe non-blocking and starts another Weft, which has filled it by the time that it is read. */
    @Test
    void aNonBlockingStdoutIsWaitedFor() throws Exception {
        Files.writeString(folder.resolve("long.lx"), "print(args(), 1);\n".repeat(300));
        Files.writeString(
                folder.resolve("session"), "\"x\".repeat(1500)\n".repeat(60) + "for (i in 0..30000) print(i);\n");
        String weft =
                Weft.command(List.of()).stream().map(word -> "'" + word + "'").collect(joining(" "));
        String commands = weft + " --dump-asm long.lx && " + weft + " <session";
        String starter = """
                extern i32 fcntl(i32 file, i32 command, ...);
                extern i32 system(uptr command);
                fcntl(1, 4, 0x800);
                eprint(system(args()[0]));
                """;
        ProcessBuilder command = Weft.process(folder, List.of("-e", starter, commands));
        command.command().addAll(0, List.of("sh", "-c", "\"$@\" | while read -r line; do echo \"$line\"; done", "sh"));
        Transcript run = Transcript.of(command, new byte[0], Weft.PATIENCE);
        assertThat(run.stderr()).isEqualTo("0\n");
        assertThat(run.stdout().lines().filter(line -> line.contains("xxxx"))).hasSize(60);
        assertThat(run.stdout()).endsWith("29998\n29999\n");
    }

    @Test
    void aFullStdoutIsAPanic() throws Exception {
        assertThat(redirected(">/dev/full", "-e", "print(1);"))
                .isEqualTo(new Transcript(70, "", "panic: cannot write to stdout: No space left on device\n"));
    }

    @Test
    void soIsAnEchoToIt() throws Exception {
        Files.writeString(folder.resolve("session"), "6 * 7\n");
        assertThat(redirected("<session >/dev/full"))
                .isEqualTo(new Transcript(70, "", "panic: cannot write to stdout: No space left on device\n"));
    }

    @Test
    void aStderrWhoseReaderHasGoneEndsOnlyAProgramThatPrintsToIt() throws Exception {
        assertThat(statusWithStderrUnread("loop eprint(1);")).isEqualTo(141);
        assertThat(statusWithStderrUnread("panic(\"boom\");")).isEqualTo(70);
        assertThat(statusWithStderrUnread("var never = new Chan<i64>(); spawn never.receive();"))
                .isZero();
    }

    @Test
    void textForAStderrThatIsFullOrWasNeverOpenIsDropped() throws Exception {
        for (String redirection : List.of("2>&-", "2>/dev/full")) {
            assertThat(redirected(redirection, "-e", "eprint(1); print(2); exit(3);"))
                    .isEqualTo(new Transcript(3, "2\n", ""));
        }
    }

    /** The program starts once its input has ended, by when nobody reads its stderr. */
    private int statusWithStderrUnread(String program) throws IOException, InterruptedException {
        Process process =
                Weft.process(folder, List.of("-e", "read_line(); " + program)).start();
        try {
            process.getErrorStream().close();
            process.getOutputStream().close();
            assertThat(process.waitFor(LIMIT)).isTrue();
            return process.exitValue();
        } finally {
            process.destroyForcibly();
        }
    }

    private Transcript redirected(String redirection, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder command = Weft.process(folder, List.of(arguments));
        command.command().addAll(0, List.of("sh", "-c", "exec \"$@\" " + redirection, "sh"));
        return Transcript.of(command, new byte[0], LIMIT);
    }
}
