package weft.tests;

import java.io.IOException;
import java.nio.file.Files;
import weft.jit.Compilation;
import weft.jit.Compiler;
import weft.jit.code.ObjectCode;
import weft.jit.source.Source;
import weft.runtime.link.Program;
import weft.runtime.sim.Halted;
import weft.runtime.sim.Threading;

/** A program of tests/interleavings on a build of the library. */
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

    Run run(long seed) {
        Program machine = Program.simulated(new Threading.Interleaved(seed), HEAP_BYTES, true);
        machine.load(library);
        machine.load(program.code());
        try {
            VirtualPool pool = new VirtualPool(machine, WORKERS);
            String failure = pool.run(program.entry());
            if (failure.isEmpty()) {
                failure = String.join(", ", machine.leaks());
            }
            long time = machine.call("rt.monotonic_time");
            if (failure.isEmpty()) {
                pool.close();
            }
            return new Run(failure, time);
        } catch (Halted halted) {
            return new Run(halted.getMessage(), 0);
        }
    }
}
