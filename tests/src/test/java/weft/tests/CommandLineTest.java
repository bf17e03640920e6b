package weft.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import weft.repl.Option;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CommandLineTest {
    private static final String FIB =
            "fn fib(i64 n) -> i64 { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\nprint(fib(args().len()));";

    @TempDir
    Path folder;

    @Test
    void theManualListsExactlyTheOptionsThatThereAre() throws Exception {
        Pattern option = Pattern.compile("(?<=`|`weft )--?[a-z][a-z-]*( [A-Z]+)?");
        List<String> documented = Files.readAllLines(Project.ROOT.resolve("docs/shell.md")).stream()
                .takeWhile(line -> !line.startsWith("| Exit status"))
                .filter(line -> line.startsWith("|"))
                .map(row -> row.substring(0, row.indexOf('|', 1)))
                .flatMap(firstCell -> option.matcher(firstCell).results())
                .map(MatchResult::group)
                .toList();
        assertThat(documented)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(Option.values()).map(Option::synopsis).toList());
    }

    @Test
    void aScriptGetsItsArgumentsAndNeverLoadsJLine() throws Exception {
        Files.writeString(
                folder.resolve("a b.lx"),
                "\uFEFF#!/usr/bin/env weft\r\nfn main() -> i64 { print(args(), \"é\"); return 5; }");
        ProcessBuilder command = Weft.process(folder, List.of("a b.lx", "--check", "x y"));
        command.command().add(1, "-Xlog:class+load:file=classes.log");
        assertThat(Transcript.of(command, new byte[0], Weft.PATIENCE))
                .isEqualTo(new Transcript(5, "[\"--check\", \"x y\"] é\n", ""));
        assertThat(Files.readAllLines(folder.resolve("classes.log")))
                .anyMatch(line -> line.contains("weft.repl.Batch"))
                .noneMatch(line -> line.contains("org.jline"));
    }

    @Test
    void aPipeAnswersEachInputBeforeTheNextIsWrittenAndEndsSilentlyWhenClosed() throws Exception {
        Process process = Weft.process(folder, List.of()).start();
        try {
            BufferedReader out = process.inputReader(UTF_8);
            process.outputWriter(UTF_8).append("print(\"first\"); 6 * 7\n").flush();
            assertThat(List.of(out.readLine(), out.readLine())).containsExactly("first", "42");
            process.outputWriter(UTF_8).append("loop { print(\"y\"); }\n").flush();
            assertThat(out.readLine()).isEqualTo("y");
            out.close();
            assertThat(process.waitFor()).isEqualTo(141);
            assertThat(process.getErrorStream()).isEmpty();
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void usageErrorsHaveStatusTwo() throws Exception {
        assertThat(Transcript.of(Weft.process(folder, List.of("--simulat")), new byte[0], Weft.PATIENCE))
                .isEqualTo(new Transcript(2, "", "weft: unknown option --simulat; did you mean --simulate?\n"));
        assertThat(Weft.piped(folder, "", "absent.lx"))
                .isEqualTo(new Transcript(2, "", "weft: cannot read absent.lx: no such file or directory\n"));
        assertThat(Weft.piped(folder, "", "."))
                .isEqualTo(new Transcript(2, "", "weft: cannot read .: is a directory\n"));
        assertThat(Weft.piped(folder, "1", "-i", "absent.lx").status()).isEqualTo(2);
    }

    @Test
    void theLastSemicolonOfCodeIsOptional() {
        assertThat(Weft.piped(folder, "", "-e", "print(1) // one")).isEqualTo(new Transcript(0, "1\n", ""));
    }

    @Test
    void outputThatIsLostIsAFailure() throws Exception {
        ProcessBuilder command = Weft.process(folder, List.of("--dump-asm", "-e", FIB));
        command.command().addAll(0, List.of("sh", "-c", "exec \"$@\" >/dev/full", "sh"));
        assertThat(Transcript.of(command, new byte[0], Weft.PATIENCE))
                .isEqualTo(new Transcript(70, "", "panic: cannot write to stdout: No space left on device\n"));
    }

    @Test
    void checkingRunsNothing() {
        assertThat(Weft.piped(folder, "", "--check", "-e", "panic(\"ran\");")).isEqualTo(new Transcript(0, "", ""));
        Transcript wrong = Weft.piped(folder, "print(nothing);", "--check");
        assertThat(wrong.status()).isEqualTo(1);
        assertThat(wrong.stderr()).startsWith("<stdin>:1:7: error: ");
    }

    @Test
    void theDumpIsTheSameInAnotherJvm() throws Exception {
        Transcript here = Weft.piped(folder, "", "--dump-asm", "-e", FIB);
        assertThat(here.stdout()).contains("fib:\n", "bl fib\n", "; <code>:1  fn fib", "; cold: stack check");
        assertThat(Transcript.of(Weft.process(folder, List.of("--dump-asm", "-e", FIB)), new byte[0], Weft.PATIENCE))
                .isEqualTo(here);
    }

    @Test
    void invalidUtf8IsACompileErrorAtItsPlace() throws Exception {
        byte[] bytes = "print(1);\nprint(\"café\");\nprint(3);\n".getBytes(ISO_8859_1);
        Files.write(folder.resolve("old.lx"), bytes);
        Transcript script = Weft.piped(folder, "", "old.lx");
        assertThat(script.stderr()).startsWith("old.lx:2:11: error: invalid UTF-8");
        assertThat(script.stdout()).isEmpty();
        Transcript piped = Weft.inProcess(folder, List.of(), bytes, Weft.PATIENCE, false);
        assertThat(piped.stdout()).isEqualTo("1\n3\n");
        assertThat(piped.status()).isEqualTo(1);
    }

    @Test
    void theShellGoesOnFromAFileWithItsDefinitionsAndTasks() throws Exception {
        Files.writeString(
                folder.resolve("start.lx"),
                "var asks = new Chan<i64>(); var answers = new Chan<i64>();\nspawn { for (n in asks) answers.send(twice(n)); }\nfn twice(i64 n) -> i64 { return 2 * n; }");
        assertThat(Weft.piped(folder, "asks.send(4);\nanswers.receive()\ntwice(1)", "-i", "start.lx"))
                .isEqualTo(new Transcript(0, "Some(8)\n2\n", ""));
    }

    @Test
    void pipedInputEndsAtExitOrQuitAndOtherwiseWaitsForItsTasks() {
        assertThat(Weft.piped(folder, "1\nexit(4)\n2")).isEqualTo(new Transcript(4, "1\n", ""));
        assertThat(Weft.piped(folder, "spawn { loop { sleep(1s); } }\n:quit\n2"))
                .isEqualTo(new Transcript(0, "", ""));
        assertThat(Weft.piped(folder, "spawn { sleep(20ms); print(\"late\"); }"))
                .isEqualTo(new Transcript(0, "late\n", ""));
        assertThat(Weft.piped(folder, "fn open() {").status()).isEqualTo(1);
        assertThat(Weft.piped(folder, "")).isEqualTo(new Transcript(0, "", ""));
    }

    @Test
    void controlCharactersAreNotEchoedRaw() {
        Transcript run = Weft.piped(
                folder,
                "class Loud { fn to_str(self) -> str { return \"\\u{1b}[2J\"; } }\nnew Loud()\n\"\\u{9b}\"\n1 \033 2\n:\033[2J\npanic(\"\\u{1b}\")");
        assertThat(run.stdout()).startsWith("\\u{1b}[2J\n");
        assertThat(run.stdout() + run.stderr()).doesNotContain("\033", "\u009b");
    }
}
