package weft.repl.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import weft.jit.check.api.Echo;
import weft.runtime.Machine;
import weft.runtime.MachineOptions;
import weft.runtime.TaskInfo;

/** What Ctrl-C reaches in the pool, and what it leaves alone. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InterruptTest {
    private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    private final Session session = new Session(
            new MachineOptions(2, !Machine.nativeAvailable(), 0, List.of(), MachineOptions.Output.LISTENER, true),
            Path.of(""),
            new SessionListener() {
                @Override
                public void output(int stream, byte[] bytes) {
                    heard.add("output");
                }

                @Override
                public void value(String name, String type, String text) {
                    heard.add(text);
                }
            });

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void itStopsTheInputsTasksEvenUnderLocksButNoEarlierOnes() throws Exception {
        run("var a = new SleepLock(); var b = new SleepLock(); var held = new Chan<bool>();");
        run("fn hog(SleepLock l) { lock (l) { held.send(true); loop { } } }");
        run("fn earlier() { sleep(3600s); } spawn earlier();");
        CompletableFuture<Result> input = start("""
                spawn hog(a);
                spawn sleep(3600s);
                Thread.spawn((i64 n) => sleep(n), 3600s);
                scope { intent x = hog(b); held.receive(); held.receive(); print(1); await x; }""");
        session.interrupt();
        assertThat(input.get()).isEqualTo(new Result.Interrupted());
        run("lock (a) { lock (b) { } }");
        while (session.machine().taskCount() > 1) {
            Thread.sleep(1);
        }
        assertThat(session.machine().tasks()).extracting(TaskInfo::function).containsExactly("earlier");
    }

    @Test
    void aSecondOneAbandonsAnInputThatIsStuckInADefer() throws Exception {
        run("var go = new Atomic<bool>(false);");
        CompletableFuture<Result> input = start("{ defer { print(1); while (!go.load()) sleep(1ms); } }");
        session.interrupt();
        session.interrupt();
        assertThat(input.get()).isEqualTo(new Result.Interrupted());
        run("go.store(true); quiesce(); 7");
        assertThat(heard).containsExactly("7");
        assertThat(session.machine().taskCount()).isZero();
    }

    @Test
    void anInterruptedAwaitLeavesAnEarlierIntentInFlight() throws Exception {
        run("var c = new Chan<i64>(); spawn sleep(3600s); intent x = c.receive();");
        CompletableFuture<Result> input = start("print(1); await x;");
        session.interrupt();
        assertThat(input.get()).isEqualTo(new Result.Interrupted());
        run("c.send(5); await r = x; r");
        assertThat(heard).containsExactly("Some(5)");
    }

    /** Returns once the input has printed something. */
    private CompletableFuture<Result> start(String input) throws InterruptedException {
        CompletableFuture<Result> result = CompletableFuture.supplyAsync(() -> session.evaluate(input, Echo.VALUES));
        assertThat(heard.take()).isEqualTo("output");
        return result;
    }

    private void run(String input) {
        assertThat(session.evaluate(input, Echo.VALUES)).isEqualTo(Result.ok());
    }
}
