package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How signals end scripts and piped sessions. */
class SignalsTest {
    private static final String TASKS = """
            var started = new Semaphore(0);
            fn work(str who, bool spins) {
                defer { sleep(10ms); print(who); }
                started.release();
                if (spins) loop { } else sleep(3600s);
            }
            spawn work("sleeper", false);
            spawn work("spinner", true);
            Thread.spawn((str who) => { work(who, false); }, "thread");
            for (i in 0..3) started.acquire();
            """;

    @TempDir
    Path folder;

    /** A test that runs in the background of a shell has SIGINT ignored, and Weft would respect that. */
    private Running start(String... arguments) throws IOException {
        ProcessBuilder command = Weft.process(folder, List.of(arguments));
        command.command().addAll(0, List.of("sh", "-c", "ulimit -c 0; exec env --default-signal \"$@\"", "sh"));
        return new Running(command);
    }

    private static void assertCleanedUp(Transcript run, int status, String... others) {
        assertThat(run.stdout().lines())
                .contains("sleeper", "spinner", "thread")
                .hasSize(3 + others.length)
                .containsAll(List.of(others));
        assertThat(run.stderr()).isEmpty();
        assertThat(run.status()).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({"INT, 130, read_line();", "TERM, 143, loop { }", "HUP, 129, return;"})
    void everyTaskCleansUp(String signal, int status, String rest) throws Exception {
        try (Running weft =
                start("-e", TASKS + "fn main() { defer print(\"main\"); eprint(\"ready\"); " + rest + " }")) {
            weft.awaitError("ready");
            weft.signal(signal);
            assertCleanedUp(weft.finish(), status, "main");
        }
    }

    @Test
    void soDoThoseOfAPipedSessionThatWaitsForInput() throws Exception {
        try (Running weft = start()) {
            weft.type(TASKS.replace("Thread.spawn", "var thread = Thread.spawn") + "eprint(\"ready\");\n");
            weft.awaitError("ready");
            weft.signal("TERM");
            assertCleanedUp(weft.finish(), 143);
        }
    }

    @Test
    void aCleanUpThatNeverEndsIsCutShortAndItsOutputKept() throws Exception {
        String program =
                "fn main() { defer { out(\"last\"); eprint(\"stuck\"); loop { } } eprint(\"ready\"); loop { } }";
        try (Running weft = start("-e", program)) {
            weft.awaitError("ready");
            weft.signal("TERM");
            assertThat(weft.finish()).isEqualTo(new Transcript(143, "last", "stuck\n"));
        }
    }

    @Test
    void aSecondSignalDoesNotWait() throws Exception {
        String program = "fn main() { defer { sleep(50ms); eprint(\"slow\"); loop { } } eprint(\"ready\"); loop { } }";
        try (Running weft = start("-e", program)) {
            weft.awaitError("ready");
            weft.signal("TERM");
            weft.awaitError("slow");
            weft.signal("INT");
            assertThat(weft.status()).isEqualTo(130);
        }
    }

    @Test
    void cleanUpsRunThoughStdoutIsFullOrClosed() throws Exception {
        String program = """
                fn main() {
                    defer { print("lost"); sleep(20ms); write_file(args()[0], "done"); }
                    if (args()[0] == "full") spawn { loop print(" ".repeat(1000)); }
                    sleep(200ms);
                    eprint("ready");
                    sleep(3600s);
                }
                """;
        for (String stdout : List.of("full", "closed")) {
            try (Running weft = start("-e", program, stdout)) {
                weft.awaitError("ready");
                if (stdout.equals("closed")) {
                    weft.closeStdout();
                }
                weft.signal("TERM");
                assertThat(weft.status()).isEqualTo(143);
                assertThat(folder.resolve(stdout)).hasContent("done");
            }
        }
    }

    @Test
    void sigquitEndsAScriptWithoutADumpOfThreads() throws Exception {
        try (Running weft = start("-e", "eprint(\"ready\"); loop { }")) {
            weft.awaitError("ready");
            weft.signal("QUIT");
            assertThat(weft.finish()).isEqualTo(new Transcript(131, "", ""));
        }
    }

    @ParameterizedTest
    @CsvSource({"INT, 130", "TERM, 143"})
    void theTraceOfAProgramThatHangsIsWritten(String signal, int status) throws Exception {
        try (Running weft = start("--trace", "trace.json", "-e", TASKS + "eprint(\"ready\"); loop { }")) {
            weft.awaitError("ready");
            weft.signal(signal);
            assertCleanedUp(weft.finish(), status);
            assertThat(folder.resolve("trace.json")).content().contains("traceEvents", "main", "work");
        }
    }
}
