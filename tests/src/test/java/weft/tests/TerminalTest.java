package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.tests.Terminal.CTRL_C;
import static weft.tests.Terminal.CTRL_D;
import static weft.tests.Terminal.CTRL_R;
import static weft.tests.Terminal.UP;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The interactive shell, through a real pseudo-terminal. Each test is one sitting, since starting a JVM is slow. */
class TerminalTest {
    private static final Map<String, String> NO_COLOUR = Map.of("NO_COLOR", "1");

    @TempDir
    Path home;

    @Test
    void runsTasksAcrossInputsAndShowsTheirCode() throws IOException {
        try (Terminal shell = new Terminal(home, Map.of(), "--workers", "2")) {
            assertThat(shell.awaitPrompt())
                    .containsPattern("^Weft [0-9.]+, (native|simulated) arm64, 2 workers")
                    .hasLineCount(1);
            assertThat(shell.enter("var total = 40")).isEqualTo("total = 40  : i64\n");
            assertThat(shell.enter("total + 2")).isEqualTo("42  : i64\n");
            assertThat(shell.enter("fn fib(i64 n) -> i64 {\rif (n < 2) return n;\rreturn fib(n - 1) + fib(n - 2);\r}"))
                    .isEmpty();
            shell.enter("intent big = fib(20)");
            shell.enter("await r = big");
            assertThat(shell.enter("r")).startsWith("6765");
            assertThat(shell.enter(":asm fib"))
                    .contains("fib:", "if (n < 2) return n;")
                    .containsPattern("(?m)^[0-9a-f]{4}  d65f03c0  ret$");
            assertThat(shell.enter("out(\"no newline\")")).isEqualTo("no newline\n");
            assertThat(shell.enter("nonsense")).contains("error:", "^^^");
            assertThat(shell.enter("panic(\"\\u{1b}]0;title\\u{7}\")")).contains("panic: \\u{1b}]0;title\\u{7}");
            assertThat(shell.enter("\"é日本\".len()")).startsWith("8");
            shell.start("out(\"name? \"); read_line()");
            shell.await("name? ");
            shell.press("a line for the program\r");
            assertThat(shell.awaitPrompt()).contains("Some(\"a line for the program\")");
            assertThat(shell.everything()).contains("\033[35mfn");
            shell.type(CTRL_D);
            shell.awaitExit(0);
        }
    }

    @Test
    void ctrlCGivesThePromptBackWithTheSessionIntact() throws IOException {
        try (Terminal shell = new Terminal(home, NO_COLOUR)) {
            shell.enter("var kept = 7; var jobs = new Chan<i64>(); var done = new Chan<i64>();");
            shell.enter("spawn { for (n in jobs) done.send(n + kept); }");
            for (String stuck : new String[] {"loop { }", "sleep(1000s);", "loop { print(kept); }"}) {
                shell.start("print(\"be\" + \"gun\"); " + stuck);
                shell.await("begun");
                shell.press(CTRL_C);
                assertThat(shell.awaitPrompt()).endsWith("interrupted\n");
            }
            shell.start("loop { }");
            shell.await("running 2 s, 2 tasks");
            shell.press(CTRL_C);
            shell.start("extern i32 pause(); { defer pause(); print(\"be\" + \"gun\"); loop { } }");
            shell.await("begun");
            shell.press(CTRL_C);
            shell.await("Ctrl-C again abandons it");
            shell.press(CTRL_C);
            shell.type("kept = 100");
            shell.await("100");
            shell.press(CTRL_C);
            shell.await("\033[?2004l");
            assertThat(shell.enter("jobs.send(1); done.receive()")).isEqualTo("Some(8)\n");
            shell.start(":quit");
            shell.awaitExit(0);
        }
    }

    @Test
    void backgroundOutputStaysOutOfTheLineBeingTyped() throws IOException {
        try (Terminal shell = new Terminal(home, NO_COLOUR)) {
            shell.enter(
                    "spawn { while (!file_exists(\"go\")) sleep(5ms); out(\"from \"); sleep(20ms); print(\"behind\"); }");
            shell.type("1234 +");
            shell.await("+");
            Files.createFile(home.resolve("go"));
            shell.await("from behind\r\n");
            shell.await("weft> 1234 +");
            shell.press(" 1\r");
            shell.await("1235\r\n");

            shell.enter("fn flood() { loop { print(\"flood\"); } }");
            shell.start("spawn flood()");
            shell.await("flood\r\nflood\r\n");
            shell.press(":tasks\r");
            shell.await("waits for");
            shell.await("\n");
            String id = Terminal.plain(shell.await(" flood")).strip();
            shell.enter(":kill " + id);
            shell.start("quiesce(); 40 + 2");
            shell.await("42\r\n");
            assertThat(shell.enter(":tasks")).isEqualTo("no tasks\n");
            shell.terminate();
            shell.awaitExit(143);
        }
    }

    @Test
    void textIsTakenAsItIsTypedOrPasted() throws IOException {
        try (Terminal shell = new Terminal(home, NO_COLOUR)) {
            assertThat(shell.enter("3 != 4")).isEqualTo("true\n");
            assertThat(shell.enter("print(!!true, \"a\\\\b !! !$\")")).isEqualTo("true a\\b !! !$\n");
            assertThat(
                            shell.paste(
                                    "print(later(2));\r\nfn later(i64\tn) -> i64 {\r\n\treturn n * 3;\r\n}\r\nif (false) print(1);\r\nelse print(2);\r\n"))
                    .isEqualTo("6\n2\n");
            assertThat(shell.paste("print(1);\r\nprint(missing);\r\n"))
                    .contains(":2:7: error")
                    .doesNotStartWith("1\n");
            assertThat(shell.paste("var a = 2\na * 4\n:type a")).isEqualTo("a = 2  : i64\n8\ni64\n");
            // A terminal that does not mark pastes sends them as keys.
            assertThat(shell.enter("if (a == 1) {\r\tprint(\"la\tb\");\r}\relse { i64\tlat\t= 5; print(lat); }"))
                    .isEqualTo("5\n");
            assertThat(shell.everything()).doesNotContainPattern("\033\\[[0-9;]*3[0-7]m");
            shell.start("exit(3)");
            shell.awaitExit(3);
        }
    }

    @Test
    void indentsCompletesAndHighlightsHalfTypedText() throws IOException {
        Files.writeString(home.resolve("spaced name.lx"), "print(\"loaded\");");
        Files.writeString(home.resolve("first.lx"), "var numbers = [1, 2, 3];");
        try (Terminal shell = new Terminal(home, Map.of(), "-i", "first.lx")) {
            shell.type("numb\t");
            shell.await("ers");
            shell.press(".le\t");
            shell.await("n");
            shell.press("()\r");
            shell.await("3\033[2m  : i64");
            shell.type("print(1, pow(2, ");
            shell.await("fn pow(");
            shell.press("3), new Chan<i64>(");
            shell.await("capacity");
            shell.press(").len())\r");
            shell.await("1 8.0 0");
            // The lines of a text block are indented only as they are typed.
            shell.type("[\"\"\"\r");
            shell.await("| ");
            shell.press("  }\r\"\"\"]\r");
            shell.await("[\"  }\"]");
            shell.enter("struct Size { f64 wide; f64 high; }");
            shell.type("Size(1, ");
            shell.await("Size(f64 wide, f64 high)");
            shell.press("2).hi\t");
            shell.await("gh");
            shell.press("\r");
            shell.await("2.0\033[2m  : f64");
            shell.type(":lo\t");
            shell.await("ad");
            shell.press("spa\t");
            shell.await("name.lx");
            shell.press("\r");
            shell.await("loaded");
            shell.type("fn indented() {\r");
            shell.await("|");
            shell.press("return;\r}\r");
            shell.await("\033[?2004l");
            assertThat(shell.enter(":list indented")).isEqualTo("fn indented() {\n    return;\n}\n");
            shell.type("f\"{\"a\\u{ /* 0x ' #rule $$ \\ `");
            shell.await("`");
            shell.press(CTRL_C);
            shell.await("\033[?2004l");
            assertThat(shell.enter("1 + 1")).startsWith("2");
            assertThat(shell.everything()).doesNotContain("Exception");
        }
    }

    @Test
    void editsSavesAndFollowsTheWidthOfTheScreen() throws IOException {
        Path saved = Files.writeString(home.resolve("saved.lx"), "old");
        try (Terminal shell = new Terminal(home, Map.of("NO_COLOR", "1", "VISUAL", "sed -i s/1/2/"))) {
            shell.enter("fn f() -> i64 { return 1; }");
            shell.enter(":edit f");
            assertThat(shell.enter("f()")).isEqualTo("2\n");
            assertThat(shell.enter("help")).contains(":help, :quit");
            for (String answer : List.of("n", "y")) {
                assertThat(saved).hasContent("old");
                shell.start(":save saved.lx");
                shell.await("Overwrite saved.lx?");
                shell.press(answer);
            }
            shell.awaitPrompt();
            assertThat(saved).content().contains("return 2;").doesNotContain("return 1;");

            // A wide character takes two columns, so the cursor goes back by two to pass it.
            shell.type("\"日本");
            shell.await("本");
            shell.press("\177");
            shell.await("\b\b");
            shell.resize(30);
            shell.await("weft> \"日");
            shell.press("本語のとても長い一行の文字列です\".len()\r");
            shell.await("51\r\n");
        }
    }

    @Test
    void historyKeepsWholeEntriesOfEveryShellForItsOwnerOnly() throws IOException {
        try (Terminal first = new Terminal(home, NO_COLOUR);
                Terminal second = new Terminal(home, NO_COLOUR)) {
            second.awaitPrompt();
            first.enter("111 * 3");
            second.enter("print(\"a\\\\b\",\r2)");
            second.type(CTRL_D);
            second.awaitExit(0);
            first.type(CTRL_D);
            first.awaitExit(0);
        }
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(home.resolve("weft/history"))))
                .isEqualTo("rw-------");
        byte[] damage = {'t', 'o', 'r', 'n', (byte) 0xff, '\n'};
        Files.write(home.resolve("weft/history"), damage, StandardOpenOption.APPEND);
        try (Terminal third = new Terminal(home, NO_COLOUR)) {
            assertThat(third.enter(UP)).isEqualTo("a\\b 2\n");
            assertThat(third.enter(CTRL_R + "111")).isEqualTo("333\n");
        }
    }

    @Test
    void aHistoryThatCannotBeWrittenDoesNotStopTheShell() throws IOException {
        Files.createFile(home.resolve("weft"));
        try (Terminal shell = new Terminal(home, NO_COLOUR)) {
            assertThat(shell.awaitPrompt()).hasLineCount(1);
            assertThat(shell.enter("6 * 7")).isEqualTo("42\n");
            assertThat(shell.enter(UP)).isEqualTo("42\n");
        }
    }
}
