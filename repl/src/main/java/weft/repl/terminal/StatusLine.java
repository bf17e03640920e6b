package weft.repl.terminal;

import java.time.Duration;
import java.util.function.Supplier;

/** Shows for how long an input has run and how many tasks there are, after its first two seconds. */
final class StatusLine {
    private static final int QUIET_SECONDS = 2;

    private final Screen screen;
    private final Supplier<String> progress;
    private final Thread ticker;
    private boolean stopped;

    StatusLine(Screen screen, Supplier<String> progress) {
        this.progress = progress;
        this.screen = screen;
        ticker = Thread.ofPlatform().daemon().name("weft-status").start(this::tick);
    }

    synchronized void stop() {
        stopped = true;
        ticker.interrupt();
        screen.status("");
    }

    private void tick() {
        long start = System.nanoTime();
        try {
            for (int seconds = QUIET_SECONDS; ; seconds++) {
                Thread.sleep(Duration.ofSeconds(seconds).minusNanos(System.nanoTime() - start));
                show("running " + seconds + " s, " + progress.get());
            }
        } catch (InterruptedException e) {
            // The input has ended.
        }
    }

    private synchronized void show(String text) {
        if (!stopped) {
            screen.status(text);
        }
    }
}
