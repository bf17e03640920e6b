package weft.runtime;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import weft.jit.abi.LibraryName;
import weft.runtime.link.Program;

/**
 * The functions that the runtime exports. Any thread may call them at any time, even while the machine closes: after
 * {@link #close}, a call does nothing and answers 0.
 */
final class Exports {
    private final Program program;
    private int callers;
    private boolean closed;

    Exports(Program program) {
        this.program = program;
    }

    long call(LibraryName.OfFunction function, long... arguments) {
        if (!enter()) {
            return 0;
        }
        try {
            return program.call(function, arguments);
        } finally {
            leave();
        }
    }

    OptionalInt countUnused(int units, long budget) {
        if (!enter()) {
            return OptionalInt.empty();
        }
        try {
            return program.countUnused(units, budget);
        } finally {
            leave();
        }
    }

    Optional<Predicate<String>> mentions(long budget) {
        if (!enter()) {
            return Optional.empty();
        }
        try {
            return program.mentions(budget);
        } finally {
            leave();
        }
    }

    /** Lets no more calls in. Answers whether those under way have returned, so that the code can be unmapped. */
    synchronized boolean close(long timeoutMillis) throws InterruptedException {
        closed = true;
        long deadline = System.nanoTime() + timeoutMillis * 1_000_000;
        while (callers > 0 && System.nanoTime() < deadline) {
            wait(timeoutMillis);
        }
        return callers == 0;
    }

    private synchronized boolean enter() {
        if (!closed) {
            callers++;
        }
        return !closed;
    }

    private synchronized void leave() {
        callers--;
        if (closed) {
            notifyAll();
        }
    }
}
