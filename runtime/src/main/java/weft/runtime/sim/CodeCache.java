package weft.runtime.sim;

import java.util.Arrays;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Atomic;
import weft.jit.arm64.isa.Branch;
import weft.jit.arm64.isa.Control;
import weft.jit.arm64.isa.Decoder;
import weft.jit.arm64.isa.Floating;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Memory;
import weft.jit.arm64.isa.Simd;

/**
 * The step for each address, decoded when first reached. Cores read the tables without a lock, which is safe because
 * steps are immutable. Filling and invalidating share a lock, so a step made from an old word never outlives a patch.
 */
final class CodeCache {
    private static final int PAGE_SHIFT = 14;
    private static final int STEPS_PER_PAGE = (1 << PAGE_SHIFT) / Insn.BYTES;

    private final long base;
    private final long bytes;
    private final HostMemory memory;
    private final LongFunction<Step> outside;
    private final @Nullable Step[] empty = new Step[STEPS_PER_PAGE];
    private final @Nullable Step[][] pages;

    /** @param outside what a jump to any other address does */
    CodeCache(long base, long bytes, HostMemory memory, LongFunction<Step> outside) {
        this.base = base;
        this.bytes = bytes;
        this.memory = memory;
        this.outside = outside;
        pages = new Step[(int) (bytes >> PAGE_SHIFT) + 1][];
        Arrays.fill(pages, empty);
    }

    boolean holds(long address) {
        return address >= base && address - base < bytes && (address & 3) == 0;
    }

    Step at(long address) {
        if (!holds(address)) {
            return outside.apply(address);
        }
        long offset = address - base;
        @Nullable Step[] page = pages[page(offset)];
        Step step = page[slot(offset)];
        return step != null ? step : fill(offset);
    }

    private synchronized Step fill(long offset) {
        Step step = translate((int) memory.load(base + offset, Insn.BYTES), base + offset);
        if (pages[page(offset)] == empty) {
            pages[page(offset)] = new Step[STEPS_PER_PAGE];
        }
        pages[page(offset)][slot(offset)] = step;
        return step;
    }

    private Step translate(int word, long address) {
        return switch (Decoder.decode(word).orElseThrow(() -> Fault.lacking(word))) {
            case Alu alu -> AluSteps.of(alu, address);
            case Memory access -> MemorySteps.of(access, address, memory);
            case Atomic atomic -> AtomicSteps.of(atomic, memory);
            case Branch branch -> ControlSteps.of(branch, address);
            case Floating floating -> FloatingSteps.of(floating);
            case Simd simd -> SimdSteps.of(simd);
            case Control control -> ControlSteps.of(control);
        };
    }

    synchronized void invalidate(long address, long length) {
        long end = Math.min(address - base + length, bytes);
        for (long offset = Math.max(address - base, 0) & -Insn.BYTES; offset < end; offset += Insn.BYTES) {
            pages[page(offset)][slot(offset)] = null;
        }
    }

    synchronized void clear() {
        Arrays.fill(pages, empty);
    }

    private static int page(long offset) {
        return (int) (offset >> PAGE_SHIFT);
    }

    private static int slot(long offset) {
        return (int) (offset >> 2) & (STEPS_PER_PAGE - 1);
    }
}
