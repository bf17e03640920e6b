package weft.runtime;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.util.List;
import weft.runtime.host.Memory;
import weft.runtime.link.ExportedField;
import weft.runtime.link.ExportedFunction;
import weft.runtime.link.Layout;

/** Empties the mailbox of {@code io/events.lx} until it is closed. The poster waits, so an event's words stay valid. */
final class Events implements Runnable {
    private final Exports exports;
    private final Layout layout;
    private final Runs runs;
    private final Backtraces backtraces;
    private final TaskReports reports;
    private final MachineListener listener;
    private final boolean session;

    Events(
            Exports exports,
            Layout layout,
            Runs runs,
            Backtraces backtraces,
            TaskReports reports,
            MachineListener listener,
            boolean session) {
        this.exports = exports;
        this.layout = layout;
        this.runs = runs;
        this.backtraces = backtraces;
        this.reports = reports;
        this.listener = listener;
        this.session = session;
    }

    @Override
    public void run() {
        for (long event = exports.call(ExportedFunction.NEXT_EVENT);
                event != 0;
                event = exports.call(ExportedFunction.NEXT_EVENT)) {
            try {
                handle(
                        layout.choice(EventKind.values(), layout.word(event, ExportedField.EVENT_KIND)),
                        layout.word(event, ExportedField.EVENT_FIRST),
                        layout.word(event, ExportedField.EVENT_SECOND),
                        layout.word(event, ExportedField.EVENT_THIRD));
            } catch (RuntimeException e) {
                // Whoever waits for the run would otherwise wait for ever.
                endProgram(new Outcome.Panicked(new Panic("internal error: " + e, List.of())));
            }
            exports.call(ExportedFunction.FINISH_EVENT);
        }
    }

    private void handle(EventKind kind, long first, long second, long third) {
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
            case DECLARED -> listener.declared((int) first);
            case BACKTRACE -> backtraces.write(first, second, third);
            case DEADLOCK -> reports.explain(first, second, third);
        }
    }

    private Outcome outcome(long unwinding, long status) {
        if (unwinding == 0) {
            return new Outcome.Finished((int) status);
        }
        return backtraces.isCancellation(unwinding)
                ? new Outcome.Interrupted()
                : new Outcome.Panicked(backtraces.panic(unwinding));
    }

    private void endProgram(Outcome how) {
        exports.call(ExportedFunction.STOP_POOL);
        runs.endAll(how);
    }
}
