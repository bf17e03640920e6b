package weft.repl;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import weft.repl.session.Session;
import weft.runtime.host.Exit;
import weft.runtime.host.Signal;

/** How a signal ends a script or a piped session: its tasks get a short time to clean up first. */
final class Termination {
    private static final Duration TIME_TO_CLEAN_UP = Duration.ofSeconds(2);
    private static final Duration TIME_TO_FLUSH = Duration.ofMillis(100);

    /** A sender such as {@code timeout} signals the process and then its group, which is no second request. */
    private static final Duration SAME_REQUEST = Duration.ofMillis(20);

    private final Session session;
    private final AtomicBoolean begun = new AtomicBoolean();
    private volatile long secondRequestFrom = Long.MAX_VALUE;

    private Termination(Session session) {
        this.session = session;
    }

    static void onSignals(Session session) {
        Termination termination = new Termination(session);
        for (Signal signal : Signal.values()) {
            signal.handle(() -> termination.end(signal.status()));
        }
        Signal.endOnQuit();
    }

    private void end(int status) {
        if (!begun.getAndSet(true)) {
            secondRequestFrom = System.nanoTime() + SAME_REQUEST.toNanos();
            cleanUp(status);
        } else if (System.nanoTime() < secondRequestFrom) {
            return;
        }
        endsWithin(TIME_TO_FLUSH, () -> {
            session.flush();
            Exit.now(status);
        });
        Exit.withoutFlushing(status);
    }

    /** Returns only if the tasks, or flushing C's streams, have taken too long. A trace takes as long as it needs. */
    private void cleanUp(int status) {
        long began = System.nanoTime();
        if (endsWithin(TIME_TO_CLEAN_UP, session::terminate)) {
            Duration left = TIME_TO_CLEAN_UP.minusNanos(System.nanoTime() - began);
            session.debugRunner().save();
            endsWithin(left, () -> Exit.now(status));
        }
    }

    private static boolean endsWithin(Duration timeout, Runnable work) {
        try {
            return Thread.ofPlatform().start(work).join(timeout);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
