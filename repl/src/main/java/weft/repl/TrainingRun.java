package weft.repl;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import weft.repl.terminal.Shell;
import weft.runtime.MachineOptions.Output;
import weft.runtime.host.Exit;
import weft.runtime.host.StandardInput;
import weft.runtime.host.StandardOutput;

/**
 * Runs a script, a piped session and a terminal session, while the JVM records what it loads for the launcher's AOT cache. What is
 * not used here still works, and is only slower the first time.
 */
public final class TrainingRun {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private static final String SCRIPT = """
            interface Priced { i64 price(self); }
            class Book : Priced {
                str title; i64 pages = 1;
                fn init(self, str title) { self.title = title; }
                i64 price(self) { return 2 * self.pages; }
                fn dispose(self) { self.pages = 0; }
            }
            enum Order { Buy(Book), Stop }
            fn fib(i64 n) -> i64 { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
            fn halve(ref f64 x) { x /= 2; }
            var orders = new Chan<Order>(1);
            var total = new Mutex(0);
            intent pending = fib(5);
            scope {
                spawn { orders.send(Buy(new Book("lx"))); orders.close(); }
                for (order in orders) {
                    match (order) { Buy(book) => total.with((sum) => sum += book.price()); _ => break; }
                }
            }
            select { order = orders.receive() => print(order); after (1us) => sleep(1); }
            await five = pending;
            var words = new Map<str, i64>();
            for (word in "b a".split(" ")) words[word] = words.get(word).or(0) + 1;
            struct Spot { i64 x; Option<i64> y; }
            var (spot, _) = (Spot(1, y: words.get("a")), 2);
            if (spot.y is Some(y)) print(spot, spot.y, match (y) { 0..2 => "few", _ => "many" });
            var numbers = new f64[8];
            for (i in 0..8) { numbers[i] = i % 3; halve(ref numbers[i]); }
            try { defer print(f"{numbers[1]:.2} {words}"); panic("caught"); } catch (e) { print(e, five); }
            """;

    private static final String SESSION = """
            fn square(i64 n) -> i64 { return n * n; }
            var jobs = new Chan<i64>(4)
            spawn { for (n in jobs) print(square(n)); }
            jobs.send(7);
            fn square(i64 n) -> i64 { return -n; }
            square(6) + 1
            sqare(6)
            [1][2]
            :asm square
            :quit
            """;

    private TrainingRun() {}

    public static void main(String[] arguments) throws InterruptedException, IllegalAccessException {
        // Every launch ends through this class. Calling it here would leave the JVM no time to write its record.
        MethodHandles.lookup().ensureInitialized(Exit.class);
        // A launch is waiting, so nothing that goes wrong here may hold it up for long.
        Thread training = new Thread(TrainingRun::train);
        training.start();
        Runtime.getRuntime().halt(training.join(TIMEOUT) ? 0 : 1);
    }

    private static void train() {
        StreamConsole console = new StreamConsole(OutputStream.nullOutputStream(), StandardOutput.err());
        Main.run(Options.parse(List.of("-e", SCRIPT)), new StandardInput(), console);
        byte[] session = SESSION.getBytes(StandardCharsets.UTF_8);
        Options interactive = Options.parse(List.of());
        Main.run(interactive, new ByteArrayInputStream(session), console);
        try (PipedOutputStream keyboard = new PipedOutputStream();
                PipedInputStream typed = new PipedInputStream(keyboard, session.length)) {
            keyboard.write(session);
            Shell.train(typed, interactive.machine(Output.LISTENER));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
