package weft.runtime.sim;

import static weft.runtime.sim.Core.source;

import org.jspecify.annotations.Nullable;
import weft.jit.arm64.isa.Atomic;
import weft.jit.arm64.isa.GprOrSp;
import weft.jit.arm64.isa.Indexing;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Memory;

/**
 * Where an instruction is going to read or write, which a cache must know before the instruction runs.
 *
 * @param writes whether it needs its line to itself, as even a compare-and-swap that fails does
 */
record DataAccess(boolean writes, int base, int index, Memory.IndexExtend extend, int scale, long offset) {
    /** Null if it touches no data. A literal is part of the code, and a prefetch holds nothing up. */
    static @Nullable DataAccess of(Insn insn) {
        return switch (insn) {
            case Memory.Scaled(var access, var _, var base, var offset) ->
                at(!access.isLoad(), base, offset.bytes(access));
            case Memory.Unscaled(var access, var _, var base, var offset) -> at(!access.isLoad(), base, offset.bytes());
            case Memory.Writeback(var access, var _, var base, var offset, var indexing) ->
                at(!access.isLoad(), base, indexing == Indexing.POST ? 0 : offset.bytes());
            case Memory.Pair(var access, var _, var _, var base, var offset, var indexing) ->
                at(!access.each().isLoad(), base, indexing == Indexing.POST ? 0 : offset.bytes(access));
            case Memory.Indexed(var access, var _, var base, var index, var extend, var scaling) ->
                new DataAccess(
                        !access.isLoad(),
                        source(base),
                        source(index),
                        extend,
                        scaling == Memory.Scaling.ELEMENTS ? access.scale() : 0,
                        0);
            case Atomic.Update update -> at(true, update.base(), 0);
            case Atomic.CompareAndSwap swap -> at(true, swap.base(), 0);
            case Atomic.Ordered ordered -> at(ordered.op() != Atomic.OrderedOp.LDAR, ordered.base(), 0);
            case Atomic.LoadAcquirePc load -> at(false, load.base(), 0);
            case Atomic.LoadExclusive load -> at(false, load.base(), 0);
            case Atomic.StoreExclusive store -> at(true, store.base(), 0);
            default -> null;
        };
    }

    private static DataAccess at(boolean writes, GprOrSp base, long offset) {
        return new DataAccess(writes, source(base), Core.ZERO, Memory.IndexExtend.LSL, 0, offset);
    }

    long address(Core core) {
        long extended =
                switch (extend) {
                    case LSL, SXTX -> core.r[index];
                    case UXTW -> Bits.unsigned(core.r[index], 32);
                    case SXTW -> Bits.signed(core.r[index], 32);
                };
        return core.r[base] + (extended << scale) + offset;
    }
}
