package weft.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Piped input in the forms that a script may have, and from writers that take their time. */
class StandardInputTest {
    private static final String NON_BLOCKING =
            "extern i32 fcntl(i32 file, i32 command, i64 flags); fcntl(0, 4, 0x800);";

    @TempDir
    Path folder;

    @Test
    void lineEndsAndAByteOrderMarkAreTheSameEverywhere() throws IOException {
        for (String text : List.of(
                "// One.\rprint(1);\r#define N 2\rprint(N);",
                "\uFEFF// One.\r\nprint(1);\r\nif (false) { }\r\nelse print(2);\r\n",
                "// One.\rprint(1);\n// Two.\r\n\rprint(2);\r")) {
            assertThat(everyWay(text.getBytes(UTF_8))).containsOnly(new Transcript(0, "1\n2\n", ""));
        }
    }

    @Test
    void whatIsNotSourceTextIsAnErrorEverywhere() throws IOException {
        String text = "// One.\nprint(1);\n";
        for (byte[] bytes : List.of(
                text.getBytes(UTF_16),
                text.getBytes(UTF_16LE),
                text.getBytes(UTF_16BE),
                "// café\n".getBytes(ISO_8859_1),
                "\0".getBytes(UTF_8),
                "\u2003\n".getBytes(UTF_8))) {
            assertThat(everyWay(bytes)).allSatisfy(run -> {
                assertThat(run.status()).isEqualTo(1);
                assertThat(run.stdout()).isEmpty();
                assertThat(run.stderr()).contains(": error: ");
            });
            assertThat(run(bytes, "--check").status()).isEqualTo(1);
        }
    }

    @Test
    void aNonBlockingPipeIsWaitedFor() throws IOException {
        converse(List.of(), (in, out) -> {
            // Each answer is awaited before more is written, so the pipe is empty when Weft next reads it.
            for (String end : List.of("\n", "\r", "\r\n")) {
                say(in, NON_BLOCKING + " print(1);" + end);
                assertThat(out.readLine()).isEqualTo("1");
            }
            say(in, "print(2); read_line()\r\n");
            assertThat(out.readLine()).isEqualTo("2");
            say(in, "data\r\n");
            assertThat(out.readLine()).isEqualTo("Some(\"data\")");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r", "\r\n"})
    void aProgramReadsOneLineOfTheSessionHoweverLinesEnd(String end) throws Exception {
        String session = """
                read_line()
                abc
                print(read_line(), read_line(), read_line())

                x

                :reset
                intent line = read_line(); await got = line; got
                y
                print(2)
                read_line()
                """;
        byte[] bytes = session.replace("\n", end).getBytes(UTF_8);
        assertThat(Transcript.of(Weft.process(folder, List.of()), bytes, Weft.PATIENCE))
                .isEqualTo(new Transcript(
                        0, "Some(\"abc\")\nSome(\"\") Some(\"x\") Some(\"\")\nSome(\"y\")\n2\nNone\n", ""));
    }

    @Test
    void aReturnIsDataUnlessTheInputEndedInOne() throws Exception {
        byte[] bytes = "read_line()\rabc\nread_line()\na\rb\nread_line()\r\nc\rd\r\n".getBytes(UTF_8);
        assertThat(Transcript.of(Weft.process(folder, List.of()), bytes, Weft.PATIENCE))
                .isEqualTo(new Transcript(0, "Some(\"abc\")\nSome(\"a\\rb\")\nSome(\"c\\rd\")\n", ""));
    }

    @Test
    void aLineEndMayBeSplitAcrossWrites() throws IOException {
        converse(List.of(), (in, out) -> {
            for (String rest : List.of("data\r", "\ndata\r\n")) {
                say(in, "print(1); read_line()\r");
                assertThat(out.readLine()).isEqualTo("1");
                say(in, rest);
                assertThat(out.readLine()).isEqualTo("Some(\"data\")");
            }
            say(in, "print(read_line()); read_line()\rfirst\r");
            assertThat(out.readLine()).isEqualTo("Some(\"first\")");
            say(in, "\nsecond\r\n");
            assertThat(out.readLine()).isEqualTo("Some(\"second\")");
        });
    }

    @Test
    void aReadThatTimesOutLosesNothing() throws IOException {
        String program = NON_BLOCKING + "within (50ms) { read_line(); } else { print(\"late\"); } print(read_line());";
        converse(List.of("-e", program), (in, out) -> {
            say(in, "first half");
            assertThat(out.readLine()).isEqualTo("late");
            say(in, " and second\n");
            assertThat(out.readLine()).isEqualTo("Some(\"first half and second\")");
        });
    }

    @Test
    void commandsWorkOnceReadersHaveUsedUpTheDescriptors() throws Exception {
        String session = """
                var readers = new List<Reader>();
                loop readers.push(Reader.open("/dev/null"));
                :tasks
                :help print
                :asm 1 + 1
                :time 1
                :save saved.lx
                readers.clear(); print("alive");
                """;
        ProcessBuilder command = Weft.process(folder, List.of());
        command.command().addAll(0, List.of("sh", "-c", "ulimit -n 200; exec \"$@\"", "sh"));
        Transcript run = Transcript.of(command, session.getBytes(UTF_8), Weft.PATIENCE);
        assertThat(run.stderr())
                .contains("Too many open files", "saved saved.lx")
                .doesNotContain("internal");
        assertThat(run.stdout()).contains("no tasks", "wall ").endsWith("alive\n");
    }

    /** As a script, piped, and loaded. */
    private List<Transcript> everyWay(byte[] bytes) throws IOException {
        Files.write(folder.resolve("a.lx"), bytes);
        return List.of(run(new byte[0], "a.lx"), run(bytes), run(":load a.lx".getBytes(UTF_8)));
    }

    private Transcript run(byte[] stdin, String... arguments) {
        return Weft.inProcess(folder, List.of(arguments), stdin, Weft.PATIENCE, false);
    }

    private interface Dialogue {
        void hold(Writer in, BufferedReader out) throws IOException;
    }

    private void converse(List<String> arguments, Dialogue dialogue) throws IOException {
        Process process =
                Weft.process(folder, arguments).redirectErrorStream(true).start();
        try {
            assertTimeoutPreemptively(
                    Weft.PATIENCE, () -> dialogue.hold(process.outputWriter(UTF_8), process.inputReader(UTF_8)));
        } finally {
            process.destroyForcibly();
        }
    }

    private static void say(Writer in, String text) throws IOException {
        in.write(text);
        in.flush();
    }
}
