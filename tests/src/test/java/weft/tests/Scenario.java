package weft.tests;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import weft.jit.Compilation;
import weft.jit.Compiler;
import weft.jit.code.ObjectCode;
import weft.jit.source.Source;
import weft.runtime.host.Memory;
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
            machine.call("rt.start_pool", WORKERS, WORKERS, 0, 1);
            machine.call("rt.start_input", machine.address(program.entry()), 1);
            String failure = awaitEnd(machine);
            if (failure.isEmpty()) {
                machine.call("rt.start_final_wait", 2);
                failure = awaitEnd(machine);
            }
            if (failure.isEmpty()) {
                failure = String.join(", ", machine.leaks());
            }
            long time = machine.call("rt.monotonic_time");
            if (failure.isEmpty()) {
                for (String step : List.of("stop_pool", "close_events", "join_services", "free_pool")) {
                    machine.call("rt." + step);
                }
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
        long event = machine.call("rt.next_event");
        long kind = layout.word(event, "rt.Event.kind");
        if (kind == layout.constant("rt.EVENT_DEADLOCK")) {
            // It goes on as a panic with no message, which the program may catch.
            machine.call("rt.finish_event");
            return awaitEnd(machine);
        }
        boolean ended = kind == layout.constant("rt.EVENT_INPUT_ENDED");
        long unwinding = ended
                ? layout.word(event, "rt.Event.second")
                : kind == layout.constant("rt.EVENT_TASK_PANICKED") ? layout.word(event, "rt.Event.first") : 0;
        if (kind == layout.constant("rt.EVENT_ALL_STILL") || (ended && unwinding == 0)) {
            machine.call("rt.finish_event");
            return "";
        }
        return unwinding == 0
                ? "an event of kind " + kind
                : "a deadlock or a panic: " + Memory.string(layout.word(unwinding, "rt.Unwinding.message"));
    }
}
