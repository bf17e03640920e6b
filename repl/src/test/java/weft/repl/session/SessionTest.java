package weft.repl.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import weft.jit.check.api.Echo;
import weft.jit.source.Diagnostic;
import weft.repl.text.Palette;
import weft.runtime.MachineOptions;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SessionTest {
    private final BlockingQueue<String> values = new LinkedBlockingQueue<>();
    private final Semaphore printed = new Semaphore(0);
    private final Session session = open();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void twoSessionsShareNothing() {
        try (Session other = open()) {
            run("var n = 1");
            assertThat(other.evaluate("var n = 2; n", Echo.VALUES)).isEqualTo(Result.ok());
            run("n");
        }
        run("n + 2");
        assertThat(values).containsExactly("2", "1", "3");
    }

    @Test
    void onlyAnErrorsHeadingAndCaretsAreHighlighted() {
        Result result = session.evaluate("fn n() {} fn n() {} // : error: ", Echo.VALUES);
        assertThat(result.lines())
                .extracting(Diagnostic.Line::highlighted)
                .containsExactly(true, false, true, false, false, true);
        assertThat(result.lines().get(3).text()).endsWith("note: it was first declared here");
    }

    @Test
    void resetForgetsEverything() {
        run("var n = 1; spawn { loop { } }");
        session.reset();
        assertThat(session.evaluate("n", Echo.VALUES)).isInstanceOf(Result.Rejected.class);
        assertThat(session.machine().tasks()).isEmpty();
    }

    @Test
    void closingReturnsThreadsAndMappings() throws IOException {
        use();
        long threads = threads();
        long mappings = Files.readAllLines(Path.of("/proc/self/maps")).size();
        for (int i = 0; i < 20; i++) {
            use();
        }
        // The JVM starts and ends a few threads of its own, but a leak would add at least one of each per session.
        assertThat(threads()).isLessThan(threads + 10);
        assertThat(Files.readAllLines(Path.of("/proc/self/maps"))).hasSizeLessThan((int) mappings + 20);
    }

    @Test
    void anInternalErrorSaysSoAndLosesNothing() {
        run("var n = 1");
        assertThatThrownBy(() -> session.ask(compiler -> {
                    throw new StackOverflowError();
                }))
                .hasMessageContaining("internal compiler error: StackOverflowError");
        run("n");
        assertThat(values).containsExactly("1");
    }

    @Test
    void anInputThatDoesNotLinkChangesNothing() {
        run("fn f() -> i64 { return 1; }");
        Result result = session.evaluate(
                "extern i64 no_such_symbol(); fn f() -> i64 { return no_such_symbol(); }", Echo.VALUES);
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.message()).contains("no_such_symbol");
        run("f()");
        assertThat(values).containsExactly("1");
    }

    @Test
    void listedCodeIsNeitherRunNorKept() {
        run("var n = 1; fn f() -> i64 { return 1; }");
        assertThat(session.listWithoutRunning(
                        "fn f() -> i64 { return 77; } n = new List<u16>().len() + 5", Palette.PLAIN))
                .contains("#77");
        run("f() + n + new List<u16>().len()");
        run("fn f() -> i64 { return 3; } f()");
        assertThat(values).containsExactly("2", "3");
    }

    @Test
    void anInterruptKeepsWhatTheInputDid() throws Exception {
        run("var n = 1");
        CompletableFuture<Result> spinning =
                CompletableFuture.supplyAsync(() -> session.evaluate("n = 2; print(n); loop { }", Echo.VALUES));
        printed.acquire();
        session.interrupt();
        assertThat(spinning.get()).isEqualTo(new Result.Interrupted());
        run("n");
        assertThat(values).containsExactly("2");
    }

    @Test
    void anInterruptDoesNotWaitForTheCompiler() {
        Semaphore busy = new Semaphore(0);
        CompletableFuture<?> asking = CompletableFuture.runAsync(() -> session.ask(compiler -> {
            printed.release();
            busy.acquireUninterruptibly();
            return compiler;
        }));
        printed.acquireUninterruptibly();
        session.interrupt();
        assertThatThrownBy(asking::join).hasMessageContaining("interrupted");
        busy.release();
        run("1");
    }

    private void use() {
        try (Session other = open()) {
            assertThat(other.evaluate("var big = new u8[10000000]; spawn { loop { } } spawn sleep(100s);", Echo.VALUES))
                    .isEqualTo(Result.ok());
        }
    }

    private static long threads() throws IOException {
        try (Stream<Path> all = Files.list(Path.of("/proc/self/task"))) {
            return all.count();
        }
    }

    private void run(String input) {
        assertThat(session.evaluate(input, Echo.VALUES)).isEqualTo(Result.ok());
    }

    private Session open() {
        return new Session(
                new MachineOptions(2, false, 0, List.of(), MachineOptions.Output.LISTENER, true),
                Path.of(""),
                new SessionListener() {
                    @Override
                    public void output(int stream, byte[] bytes) {
                        printed.release();
                    }

                    @Override
                    public void value(String name, String type, String text) {
                        values.add(text);
                    }
                });
    }
}
