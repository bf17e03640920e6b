package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs whose stdout is a pipe that nobody reads until they have said, on stderr, how far they got. */
class StalledOutputTest {
    /** Each line is about a kilobyte, and `stall` returns once the count of them has stopped growing. */
    private static final String FLOOD = """
            var lines = new Atomic<i64>(0);
            fn flood(i64 who, i64 count) {
                str padding = " ".repeat(1000);
                for (i in 0..count) { print(who, i, padding); lines.add(1); }
            }
            fn stall() {
                for (i64 seen = -1; seen != lines.load() || seen < 300; sleep(100ms)) seen = lines.load();
            }
            """;

    @TempDir
    Path folder;

    private static List<String> linesOf(int who, int count) {
        return IntStream.range(0, count).mapToObj(i -> who + " " + i).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "4"})
    void printersWaitWhileTimersAndFilesWorkAndNothingIsLost(String workers) throws Exception {
        try (Running weft = new Running(folder, "--workers", workers, "-e", FLOOD + """
                scope {
                    for (who in 0..4) spawn flood(who, 1000);
                    stall();
                    write_file("note", "bounded");
                    eprint(read_file("note"), lines.load() < 2000);
                }
                """)) {
            weft.awaitError("bounded true");
            Transcript run = weft.finish();
            assertThat(run.status()).isZero();
            for (int who = 0; who < 4; who++) {
                String prefix = who + " ";
                assertThat(run.stdout().lines().map(String::strip).filter(line -> line.startsWith(prefix)))
                        .containsExactlyElementsOf(linesOf(who, 1000));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"flood(0, 1 << 40);", "spawn flood(0, 1 << 40);"})
    void aDeadlineEndsAPrinterWhoseCleanUpMayStillPrint(String flood) throws Exception {
        try (Running weft = new Running(folder, "--workers", "1", "-e", FLOOD + """
                while (lines.load() < 250) within (300ms) { defer print("cleaned up"); %s } else { }
                within (200ms) { %<s } else { eprint("timed out"); }
                """.formatted(flood))) {
            weft.awaitError("timed out");
            assertThat(weft.finish().stdout()).contains("cleaned up\n");
        }
    }

    @Test
    void whatCWritesComesAfterWhatWasPrintedHoweverLongThatWaits() throws Exception {
        try (Running weft = new Running(folder, "-e", FLOOD + """
                extern i64 write(i32 file, uptr from, u64 bytes);
                spawn { sleep(300ms); eprint("waiting"); }
                flood(0, 200);
                write(1, "last\\n", 5);
                """)) {
            weft.awaitError("waiting");
            assertThat(weft.finish().stdout()).hasLineCount(201).endsWith("\nlast\n");
        }
    }

    @Test
    void aFullStderrHoldsUpOnlyItsOwnPrinters() throws Exception {
        ProcessBuilder command =
                Weft.process(folder, List.of("--workers", "1", "-e", FLOOD.replace("print", "eprint") + """
                spawn flood(0, 3000);
                stall();
                print("still running");
                """));
        command.command().addAll(0, List.of("sh", "-c", "exec \"$@\" 3>&1 1>&2 2>&3", "sh"));
        try (Running weft = new Running(command)) {
            weft.awaitError("still running");
            assertThat(weft.finish().stdout().lines().map(String::strip)).containsExactlyElementsOf(linesOf(0, 3000));
        }
    }

    @ParameterizedTest
    @CsvSource({"exit(3);, 3", "panic(\"boom\");, 70"})
    void stderrGoesOnThoughTheProgramHasEnded(String ending, int status) throws Exception {
        try (Running weft = new Running(folder, "-e", "print(\"x\".repeat(200000)); eprint(\"last\"); " + ending)) {
            weft.awaitError("last");
            Transcript run = weft.finish();
            assertThat(run.stdout()).hasSize(200001);
            assertThat(run.status()).isEqualTo(status);
        }
    }
}
