package weft.runtime;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.util.List;
import weft.runtime.host.Memory;

/** Empties the mailbox of {@code tasks/output.lx} until it is closed. The poster waits, so an event's words stay valid. */
final class Events implements Runnable {
    private final Exports exports;
    private final Runs runs;
    private final Backtraces backtraces;
    private final TaskReports reports;
    private final MachineListener listener;
    private final boolean session;

    /** In the order of the {@code EVENT_} constants. */
    private enum Kind {
        OUTPUT,
        VALUE,
        INPUT_ENDED,
        TASK_PANICKED,
        ALL_STILL,
        EXIT,
        WRITE_FAILED,
        DEADLOCK
    }

    Events(
            Exports exports,
            Runs runs,
            Backtraces backtraces,
            TaskReports reports,
            MachineListener listener,
            boolean session) {
        this.exports = exports;
        this.runs = runs;
        this.backtraces = backtraces;
        this.reports = reports;
        this.listener = listener;
        this.session = session;
    }

    @Override
    public void run() {
        for (long event = exports.call("rt.next_event"); event != 0; event = exports.call("rt.next_event")) {
            long[] words = Memory.ALL.asSlice(event, 4L * Long.BYTES).toArray(JAVA_LONG);
            try {
                handle(Kind.values()[(int) words[0]], words[1], words[2], words[3]);
            } catch (RuntimeException e) {
                // Whoever waits for the run would otherwise wait for ever.
                endProgram(new Outcome.Panicked(new Panic("internal error: " + e, List.of())));
            }
            exports.call("rt.finish_event");
        }
    }

    private void handle(Kind kind, long first, long second, long third) {
        switch (kind) {
            case OUTPUT ->
                listener.output((int) first, Memory.ALL.asSlice(second, third).toArray(JAVA_BYTE));
            case VALUE -> listener.value(Memory.string(first), Memory.string(second), Memory.string(third));
            case INPUT_ENDED -> runs.end(first, outcome(second, third));
            case TASK_PANICKED -> {
                if (session) {
                    listener.taskPanicked(backtraces.panic(first));
                } else {
                    endProgram(new Outcome.Panicked(backtraces.panic(first)));
                }
            }
            case ALL_STILL -> runs.end(first, new Outcome.Finished(0));
            case EXIT -> endProgram(new Outcome.Exited((int) first));
            case WRITE_FAILED -> {
                String why = "cannot write to stdout: " + Memory.ALL.getString(second);
                endProgram(new Outcome.Panicked(new Panic(why, List.of())));
            }
            case DEADLOCK -> reports.explain(first, second, third);
        }
    }

    private Outcome outcome(long unwinding, long status) {
        if (unwinding == 0) {
            return new Outcome.Finished((int) status);
        }
        return Backtraces.isCancellation(unwinding)
                ? new Outcome.Interrupted()
                : new Outcome.Panicked(backtraces.panic(unwinding));
    }

    private void endProgram(Outcome how) {
        exports.call("rt.stop_pool");
        runs.endAll(how);
    }
}
