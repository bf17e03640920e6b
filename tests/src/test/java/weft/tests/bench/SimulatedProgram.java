package weft.tests.bench;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import weft.jit.Compilation;
import weft.jit.source.Source;
import weft.repl.session.SourceFiles;
import weft.runtime.host.Memory;
import weft.runtime.link.ExportedGlobal;
import weft.runtime.link.Program;
import weft.runtime.sim.Halted;
import weft.runtime.sim.Profile;
import weft.runtime.sim.Threading;
import weft.stdlib.StandardLibrary;
import weft.tests.VirtualPool;

/** A benchmark that takes a size and prints {@code CHECKSUM NANOSECONDS}, compiled for the many-core machine. */
record SimulatedProgram(Compilation script) {
    private static final long HEAP_BYTES = 4L << 30;

    /**
     * Two runs in one pool. The first starts the threads and touches the memory, which a real run would spread over a
     * thousand times as long.
     *
     * @param profile of the second
     */
    record Runs(Contender.Result first, Contender.Result second, String profile) {}

    static SimulatedProgram compile(Path file) throws IOException {
        Source source = new Source(file.getFileName().toString(), Files.readString(file), false);
        SourceFiles files = new SourceFiles(file.toAbsolutePath().resolveSibling("."));
        return new SimulatedProgram(StandardLibrary.compiler(files).compileScript(source));
    }

    Runs run(long size, int workers) throws IOException {
        Profile profile = new Profile();
        Program program = Program.simulated(new Threading.ManyCores(workers, profile), HEAP_BYTES, false);
        program.load(StandardLibrary.code());
        program.load(script.code());
        try (Arena arena = Arena.ofConfined()) {
            long values = arena.allocateFrom(ADDRESS, arena.allocateFrom(Long.toString(size)))
                    .address();
            Memory.ALL.set(JAVA_LONG, program.address(ExportedGlobal.ARGUMENT_COUNT), 1);
            Memory.ALL.set(JAVA_LONG, program.address(ExportedGlobal.ARGUMENT_VALUES), values);
            VirtualPool pool = new VirtualPool(program, workers);
            Contender.Result first = runOnce(pool);
            profile.restart();
            Contender.Result second = runOnce(pool);
            String report = new ProfileReport(
                            program,
                            List.of(StandardLibrary.code(), script.code()),
                            profile,
                            second.nanoseconds() * workers)
                    .text();
            pool.close();
            return new Runs(first, second, report);
        } catch (Halted halted) {
            throw new IOException(halted.getMessage(), halted);
        }
    }

    private Contender.Result runOnce(VirtualPool pool) throws IOException {
        String failure = pool.run(script.entry());
        if (!failure.isEmpty()) {
            throw new IOException(failure);
        }
        String output = pool.takeOutput();
        return Contender.Result.parse(output.lines().toList())
                .orElseThrow(() -> new IOException("it printed no checksum and time:\n" + output));
    }
}
