package weft.tests;

import java.io.IOException;
import java.nio.file.Files;
import weft.jit.Compilation;
import weft.jit.Compiler;
import weft.jit.code.ObjectCode;
import weft.jit.source.Source;
import weft.runtime.EventKind;
import weft.runtime.host.Memory;
import weft.runtime.link.ExportedField;
import weft.runtime.link.ExportedFunction;
import weft.runtime.link.Layout;
import weft.runtime.link.Program;
import weft.runtime.sim.Halted;

/**
 * A program of tests/interleavings on a build of the library. It speaks to tasks/control.lx itself, because {@code
 * Machine} does so from several real threads, whose order no seed decides.
 */
record Scenario(ObjectCode library, Compilation program) {
    private static final long HEAP_BYTES = 256 << 20;
    private static final int WORKERS = 2;

    /** @param failure empty if it ran to its end, leaked nothing, and every thread stopped */
    record Run(String failure, long virtualNanoseconds) {}

    static Scenario compile(String name, ObjectCode library, Compiler compiler) throws IOException {
        String text = Files.readString(Project.ROOT.resolve("tests/interleavings/" + name + ".lx"));
        boolean seesRuntime = text.lines().anyMatch(line -> line.startsWith("// internal:"));
        return new Scenario(library, compiler.compileScript(new Source(name + ".lx", text, seesRuntime)));
    }

    /** After a failure the machine's memory is left alone, since freeing it would follow damaged pointers. */
    Run run(long seed) {
        Program machine = Program.interleaved(seed, HEAP_BYTES);
        machine.load(library);
        machine.load(program.code());
        try {
            machine.call(ExportedFunction.START_POOL, WORKERS, WORKERS, 0, 1);
            machine.call(ExportedFunction.START_INPUT, machine.address(program.entry()), 1);
            String failure = awaitEnd(machine);
            if (failure.isEmpty()) {
                machine.call(ExportedFunction.START_FINAL_WAIT, 2);
                failure = awaitEnd(machine);
            }
            if (failure.isEmpty()) {
                failure = String.join(", ", machine.leaks());
            }
            long time = machine.call("rt.monotonic_time");
            if (failure.isEmpty()) {
                machine.call(ExportedFunction.STOP_POOL);
                machine.call(ExportedFunction.CLOSE_EVENTS);
                machine.call(ExportedFunction.JOIN_SERVICES);
                machine.call(ExportedFunction.FREE_POOL);
                machine.close();
            }
            return new Run(failure, time);
        } catch (Halted halted) {
            return new Run(halted.getMessage(), 0);
        }
    }

    /** Answers what went wrong, if anything did. */
    private static String awaitEnd(Program machine) {
        Layout layout = machine.layout();
        long event = machine.call(ExportedFunction.NEXT_EVENT);
        EventKind kind = layout.choice(EventKind.values(), layout.word(event, ExportedField.EVENT_KIND));
        if (kind == EventKind.DEADLOCK) {
            // It goes on as a panic with no message, which the program may catch.
            machine.call(ExportedFunction.FINISH_EVENT);
            return awaitEnd(machine);
        }
        boolean ended = kind == EventKind.INPUT_ENDED;
        long unwinding = ended
                ? layout.word(event, ExportedField.EVENT_SECOND)
                : kind == EventKind.TASK_PANICKED ? layout.word(event, ExportedField.EVENT_FIRST) : 0;
        if (kind == EventKind.ALL_STILL || (ended && unwinding == 0)) {
            machine.call(ExportedFunction.FINISH_EVENT);
            return "";
        }
        return unwinding == 0
                ? "an event of kind " + kind
                : "a deadlock or a panic: " + Memory.string(layout.word(unwinding, ExportedField.UNWINDING_MESSAGE));
    }
}
