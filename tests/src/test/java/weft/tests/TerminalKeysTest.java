package weft.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static weft.tests.Terminal.CTRL_BACKSLASH;
import static weft.tests.Terminal.CTRL_C;
import static weft.tests.Terminal.CTRL_D;
import static weft.tests.Terminal.CTRL_Z;
import static weft.tests.Terminal.UP;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The keys that signal, end or leave a read, on a real pseudo-terminal. None but Ctrl-D may end the session. */
class TerminalKeysTest {
    private static final Map<String, String> NO_COLOUR = Map.of("NO_COLOR", "1");
    private static final String EDIT = "\030\005";

    /** Its echo does not hold the word that it prints. */
    private static final String BEGIN = "print(\"be\" + \"gun\"); ";

    @TempDir
    Path home;

    @Test
    void anEntryGoesToTheEditorAndIsKeptIfThatFails() throws IOException {
        Files.writeString(home.resolve("editor"), "grep -q 1 \"$1\" && sed -i s/1/7/g \"$1\"");
        try (Terminal shell = new Terminal(home, Map.of("NO_COLOR", "1", "VISUAL", "sh editor"))) {
            shell.type("1 * 1" + EDIT);
            shell.await("7 * 7\r\n49\r\n");
            assertThat(shell.enter(UP)).isEqualTo("49\n");
            shell.type("2 * 2" + EDIT);
            shell.await("the editor ended with status 1");
            assertThat(shell.enter(" * 2")).isEqualTo("8\n");
        }
    }

    @Test
    void ctrlBackslashShowsTheTasks() throws IOException {
        try (Terminal shell = new Terminal(home, NO_COLOUR)) {
            shell.type("6 *");
            shell.await("*");
            shell.press(CTRL_BACKSLASH);
            shell.await("no tasks");
            shell.press(" 7\r");
            shell.await("42\r\n");
            shell.start(BEGIN + "sleep(1000s)");
            shell.await("begun");
            shell.press(CTRL_BACKSLASH);
            shell.await(" main ");
            shell.press(CTRL_C);
            assertThat(shell.awaitPrompt()).endsWith("interrupted\n");
            assertThat(shell.everything()).doesNotContain("thread dump");
        }
    }

    @Test
    void noOtherKeyEndsTheSession() throws IOException {
        try (Terminal shell = new Terminal(home, Map.of("VISUAL", "true"))) {
            shell.enter("var kept = 1001");
            int round = 1;
            for (String prefix : List.of("", "\030", "\033")) {
                StringBuilder keys = new StringBuilder();
                for (char key = 0; key < (prefix.equals("\033") ? 128 : ' '); key++) {
                    // The terminal itself takes these, at least while an input runs.
                    if ("\003\004\021\023\026\032\034".indexOf(key) < 0) {
                        keys.append("a b").append(prefix).append(key).append("\007\007\025");
                    }
                }
                round++;
                shell.type(keys + "\rkept * " + round + "\r");
                shell.await(round + "00" + round);
            }
            assertThat(shell.everything()).doesNotContain("internal");
        }
    }

    @Test
    void ctrlZLeavesTheTerminalInOrderAndFgBringsTheEntryBack() throws IOException {
        String job = "set -m; %s; [ \"$before\" = \"$(stty -g)\" ] && echo in order; fg >/dev/null";
        try (Terminal shell = new Terminal(home, job, NO_COLOUR)) {
            shell.type("6 *");
            shell.await("*");
            shell.press(CTRL_Z);
            shell.await("in order");
            assertThat(shell.enter(" 7")).isEqualTo("42\n");
            shell.type(CTRL_D);
            shell.awaitExit(0);
        }
    }

    @Test
    void aReadThatIsStoppedTakesNoLaterKeys() throws IOException {
        Path saved = Files.writeString(home.resolve("saved.lx"), "old");
        try (Terminal shell = new Terminal(home, NO_COLOUR, "--workers", "1")) {
            for (String read :
                    List.of("read_line()", "read_file(\"/dev/stdin\")", "scope { spawn { read_line(); } }")) {
                shell.start(BEGIN + read);
                shell.await("begun");
                shell.press(CTRL_C);
                assertThat(shell.awaitPrompt()).endsWith("interrupted\n");
            }
            assertThat(shell.enter("within (20ms) { read_line(); } else { print(\"late\"); }"))
                    .isEqualTo("late\n");
            shell.start(":save saved.lx");
            shell.await("Overwrite saved.lx?");
            shell.press(CTRL_C);
            assertThat(shell.awaitPrompt()).endsWith("interrupted\n");
            assertThat(saved).hasContent("old");

            shell.start(BEGIN + "print(read_line(), read_line())");
            shell.await("begun");
            shell.press(CTRL_D + "more\r");
            shell.await("None Some(\"more\")");
        }
    }

    @Test
    void aTaskReadsOnlyWhileAnInputRuns() throws IOException {
        try (Terminal shell = new Terminal(home, NO_COLOUR)) {
            shell.enter("var heard = new Chan<str>(); fn listen() { loop heard.send(read_line().unwrap()); }");
            shell.enter("spawn listen()");
            assertThat(shell.enter("6 * 7")).isEqualTo("42\n");
            shell.start(BEGIN + "heard.receive()");
            shell.await("begun");
            shell.press("hello\r");
            shell.await("Some(\"hello\")");
            shell.enter(":kill listen");
            shell.enter("quiesce()");
            assertThat(shell.enter(":tasks")).isEqualTo("no tasks\n");
        }
    }

    @Test
    void ctrlCStopsOnlyTheInputOnADumbTerminalAndWithStdoutPiped() throws IOException {
        for (String command : List.of("TERM=dumb %s", "{ trap : INT; %s; echo status $?; } | tee -i")) {
            try (Terminal shell = new Terminal(home, command, NO_COLOUR)) {
                shell.press("var kept = 111\r");
                for (String stuck : List.of("loop { }", "read_line()")) {
                    shell.press(BEGIN + stuck + "\r");
                    shell.await("begun");
                    shell.press(CTRL_C);
                    shell.await("interrupted");
                }
                shell.press("kept * 3\r");
                shell.await("333");
                shell.press(CTRL_D);
                assertThat(shell.await("status 0")).doesNotContain("status");
            }
        }
    }

    @Test
    void aWrappedEntryIsErasedBeforeItIsDrawnAtANewWidth() throws IOException {
        try (Terminal shell = new Terminal(home, NO_COLOUR)) {
            shell.type("\"" + "a".repeat(150) + "z");
            shell.await("z");
            shell.resize(50);
            // Its 158 columns now take four rows, and the cursor is on the last.
            assertThat(shell.await("weft> ")).contains("\r" + "\033[A".repeat(3) + "\033[K", "\033[J");
            shell.press("\".len()\r");
            shell.await("151\r\n");
        }
    }

    @Test
    void pastedBytesAreReadAsAScriptsAre() throws IOException {
        try (Terminal shell = new Terminal(home, NO_COLOUR)) {
            assertThat(shell.paste("\uFEFF:type 1")).isEqualTo("i64\n");
            shell.awaitPrompt();
            shell.press("print(\"café\")\r".getBytes(ISO_8859_1));
            shell.await("error: invalid UTF-8");
            shell.type("[\r" + "0,\r".repeat(1000) + "0].len()\r");
            shell.await("1001\r\n");
            assertThat(home.resolve("weft/history")).content().contains("0].len()");
        }
    }
}
