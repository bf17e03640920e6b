package weft.tests;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.nio.charset.StandardCharsets;
import weft.runtime.EventKind;
import weft.runtime.host.Memory;
import weft.runtime.link.ExportedField;
import weft.runtime.link.ExportedFunction;
import weft.runtime.link.Layout;
import weft.runtime.link.Program;

/**
 * The pool of a program whose threads run in virtual time. It calls tasks/control.lx itself, because {@code Machine}
 * does so from several real threads, whose order would differ from run to run.
 */
public final class VirtualPool {
    private final Program program;
    private final StringBuilder output = new StringBuilder();
    private long ticket;

    /** The library has been loaded. */
    public VirtualPool(Program program, int workers) {
        this.program = program;
        program.call(ExportedFunction.START_POOL, workers, workers, 0, 1);
    }

    /** Runs a script until all its tasks have ended. Answers what went wrong, or an empty text. */
    public String run(String entry) {
        program.call(ExportedFunction.START_INPUT, program.address(entry), ++ticket);
        String failure = awaitEnd();
        if (!failure.isEmpty()) {
            return failure;
        }
        program.call(ExportedFunction.START_FINAL_WAIT, ++ticket);
        return awaitEnd();
    }

    /** What has been printed since the last call. */
    public String takeOutput() {
        String text = output.toString();
        output.setLength(0);
        return text;
    }

    /** Ends the threads and closes the program. Not after a failure, when that might follow damaged pointers. */
    public void close() {
        program.call(ExportedFunction.STOP_POOL);
        program.call(ExportedFunction.CLOSE_EVENTS);
        program.call(ExportedFunction.JOIN_SERVICES);
        program.call(ExportedFunction.FREE_POOL);
        program.close();
    }

    private String awaitEnd() {
        Layout layout = program.layout();
        while (true) {
            long event = program.call(ExportedFunction.NEXT_EVENT);
            EventKind kind = layout.choice(EventKind.values(), layout.word(event, ExportedField.EVENT_KIND));
            long second = layout.word(event, ExportedField.EVENT_SECOND);
            boolean inputEnded = kind == EventKind.INPUT_ENDED;
            boolean ended = inputEnded || kind == EventKind.ALL_STILL;
            if (inputEnded && second != 0) {
                return describe(second);
            } else if (kind == EventKind.TASK_PANICKED) {
                return describe(layout.word(event, ExportedField.EVENT_FIRST));
            } else if (kind == EventKind.OUTPUT) {
                byte[] bytes = Memory.ALL
                        .asSlice(second, layout.word(event, ExportedField.EVENT_THIRD))
                        .toArray(JAVA_BYTE);
                output.append(new String(bytes, StandardCharsets.UTF_8));
            } else if (!ended && kind != EventKind.DEADLOCK) {
                // A deadlock goes on as a panic with no message, which the program may catch.
                return "an event of kind " + kind;
            }
            program.call(ExportedFunction.FINISH_EVENT);
            if (ended) {
                return "";
            }
        }
    }

    private String describe(long unwinding) {
        return "a deadlock or a panic: "
                + Memory.string(program.layout().word(unwinding, ExportedField.UNWINDING_MESSAGE));
    }
}
