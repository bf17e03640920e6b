package weft.runtime;

import org.jspecify.annotations.Nullable;
import weft.runtime.link.ExportedFunction;

/**
 * The run that Java is waiting for, and the interruptions of it. Each has a ticket, so that the end of one that was
 * abandoned is not taken for the end of the next.
 */
final class Runs {
    private final Exports exports;
    private long ticket;
    private State state = State.IDLE;
    private boolean interruptIsPending;
    private @Nullable Outcome outcome;
    private @Nullable Outcome finalOutcome;

    private enum State {
        IDLE,
        RUNNING,
        UNWINDING,
        FINAL_WAIT,
        TERMINATING,
        TERMINATED
    }

    Runs(Exports exports) {
        this.exports = exports;
    }

    synchronized Outcome run(long entry) {
        if (begin(State.RUNNING)) {
            exports.call(ExportedFunction.START_INPUT, entry, ticket);
        }
        return await();
    }

    synchronized Outcome finalWait() {
        if (begin(State.FINAL_WAIT)) {
            exports.call(ExportedFunction.START_FINAL_WAIT, ticket);
        }
        return await();
    }

    /** An interruption between runs is kept for the next, unless this is called first. */
    synchronized void forgetInterrupt() {
        interruptIsPending = false;
    }

    synchronized void interrupt() {
        switch (state) {
            case IDLE -> interruptIsPending = true;
            case RUNNING -> {
                state = State.UNWINDING;
                exports.call(ExportedFunction.INTERRUPT_INPUT);
            }
            case UNWINDING -> {
                exports.call(ExportedFunction.ABANDON_INPUT);
                end(ticket, new Outcome.Interrupted());
            }
            case FINAL_WAIT -> end(ticket, new Outcome.Interrupted());
            case TERMINATING, TERMINATED -> {}
        }
    }

    synchronized void terminate() {
        if (finalOutcome != null) {
            return;
        }
        state = State.TERMINATING;
        outcome = null;
        exports.call(ExportedFunction.INTERRUPT_ALL);
        exports.call(ExportedFunction.START_FINAL_WAIT, ++ticket);
        try {
            while (state == State.TERMINATING) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    synchronized void end(long endedTicket, Outcome how) {
        if (endedTicket != ticket || state == State.IDLE) {
            return;
        }
        if (isTerminating()) {
            state = State.TERMINATED;
        } else {
            state = State.IDLE;
            outcome = how;
        }
        notifyAll();
    }

    /** Ends this run and every later one in the same way. */
    synchronized void endAll(Outcome how) {
        if (finalOutcome == null) {
            finalOutcome = how;
        }
        end(ticket, finalOutcome);
    }

    synchronized boolean areOver() {
        return finalOutcome != null;
    }

    private boolean isTerminating() {
        return state == State.TERMINATING || state == State.TERMINATED;
    }

    /** Answers false if the run is not to start. */
    private boolean begin(State next) {
        if (isTerminating()) {
            return false;
        }
        if (state != State.IDLE) {
            throw new IllegalStateException("the machine is already running something");
        }
        ticket++;
        outcome = finalOutcome == null && interruptIsPending ? new Outcome.Interrupted() : finalOutcome;
        interruptIsPending = false;
        state = outcome == null ? next : State.IDLE;
        return outcome == null;
    }

    private Outcome await() {
        boolean interrupted = false;
        while (outcome == null) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
                interrupt();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return outcome;
    }
}
