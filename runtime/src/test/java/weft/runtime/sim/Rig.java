package weft.runtime.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import weft.jit.arm64.isa.Insn;
import weft.jit.code.Import;

/** A simulator with a mapping to put code in, which the real processor can run too. */
final class Rig implements AutoCloseable {
    private static final int BYTES = 8 << 20;
    private static final int READ_WRITE = 3;
    private static final int READ_EXECUTE = 5;
    private static final int PRIVATE_ANONYMOUS = 0x22;

    final Arena arena = Arena.ofShared();
    private final MemorySegment state = arena.allocate(Linker.Option.captureStateLayout());
    final long base = callNatively(symbol("mmap"), 0, BYTES, READ_WRITE, PRIVATE_ANONYMOUS, -1, 0);
    final Simulator simulator;
    private final MemorySegment code = MemorySegment.ofAddress(base).reinterpret(BYTES);
    private long used;

    Rig() {
        this(new Threading.Real());
    }

    Rig(Threading threading) {
        simulator = new Simulator(base, BYTES, threading);
    }

    static long symbol(String name) {
        return Linker.nativeLinker().defaultLookup().findOrThrow(name).address();
    }

    long bind(String name) {
        return simulator.bindImport(new Import(name, "", name, false), symbol(name));
    }

    long add(Insn... function) {
        return add(List.of(function));
    }

    long add(List<Insn> function) {
        long entry = base + used;
        for (Insn insn : function) {
            write(base + used, insn.encode());
            used += Insn.BYTES;
        }
        return entry;
    }

    void write(long address, int word) {
        code.set(ValueLayout.JAVA_INT, address - base, word);
    }

    /** The kernel makes the caches coherent when a page first becomes executable. */
    void makeExecutable() {
        assertThat((int) callNatively(symbol("mprotect"), base, BYTES, READ_EXECUTE))
                .isZero();
    }

    long callNatively(long function, long... arguments) {
        return CFunction.call(
                function, false, state, Arrays.copyOf(arguments, CFunction.WORDS), new double[CFunction.REGISTERS]);
    }

    @Override
    public void close() {
        simulator.close();
        callNatively(symbol("munmap"), base, BYTES);
        arena.close();
    }
}
