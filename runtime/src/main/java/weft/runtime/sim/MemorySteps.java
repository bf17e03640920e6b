package weft.runtime.sim;

import static weft.runtime.sim.Core.source;
import static weft.runtime.sim.Core.target;

import weft.jit.arm64.isa.Access;
import weft.jit.arm64.isa.Indexing;
import weft.jit.arm64.isa.Memory;
import weft.jit.arm64.isa.PairAccess;
import weft.jit.arm64.isa.Transferred;

/** The meaning of plain loads and stores. Whole general registers, by far the commonest, have steps of their own. */
final class MemorySteps {
    private MemorySteps() {}

    /** Moves one register to or from an address. */
    @FunctionalInterface
    private interface Transfer {
        void run(Core core, long address);
    }

    static Step of(Memory insn, long address, HostMemory memory) {
        return switch (insn) {
            case Memory.Scaled(var access, var rt, var base, var offset) ->
                atOffset(access, rt, source(base), offset.bytes(access), memory);
            case Memory.Unscaled(var access, var rt, var base, var offset) ->
                atOffset(access, rt, source(base), offset.bytes(), memory);
            case Memory.Literal(var op, var rt, var offset) ->
                atOffset(op.access(), rt, Core.ZERO, address + offset.bytes(), memory);
            case Memory.Writeback(var access, var rt, var base, var offset, var indexing) ->
                indexing(transfer(access, rt, memory), source(base), offset.bytes(), indexing);
            case Memory.Indexed indexed -> indexed(indexed, memory);
            case Memory.Pair pair -> pair(pair, memory);
            case Memory.Prefetch _ -> _ -> {};
        };
    }

    private static Step atOffset(Access access, Transferred rt, int base, long offset, HostMemory memory) {
        int t = access.isLoad() ? target(rt) : source(rt);
        return switch (access) {
            case LDR_X -> c -> c.r[t] = memory.load64(c.r[base] + offset);
            case STR_X -> c -> memory.store64(c.r[base] + offset, c.r[t]);
            default -> indexing(transfer(access, rt, memory), base, offset, Indexing.OFFSET);
        };
    }

    private static Step indexing(Transfer transfer, int base, long offset, Indexing indexing) {
        long before = indexing == Indexing.POST ? 0 : offset;
        int updated = indexing == Indexing.OFFSET ? Core.DISCARD : base;
        return c -> {
            long address = c.r[base];
            transfer.run(c, address + before);
            c.r[updated] = address + offset;
        };
    }

    private static Step indexed(Memory.Indexed insn, HostMemory memory) {
        Transfer transfer = transfer(insn.access(), insn.rt(), memory);
        int base = source(insn.base());
        int index = source(insn.index());
        int scale = insn.scaling() == Memory.Scaling.ELEMENTS ? insn.access().scale() : 0;
        return switch (insn.extend()) {
            case LSL, SXTX -> c -> transfer.run(c, c.r[base] + (c.r[index] << scale));
            case UXTW -> c -> transfer.run(c, c.r[base] + (Bits.unsigned(c.r[index], 32) << scale));
            case SXTW -> c -> transfer.run(c, c.r[base] + (Bits.signed(c.r[index], 32) << scale));
        };
    }

    private static Step pair(Memory.Pair insn, HostMemory memory) {
        Access each = insn.access().each();
        int base = source(insn.base());
        int bytes = each.bytes();
        long offset = insn.offset().bytes(insn.access());
        if (each == Access.LDR_X || each == Access.STR_X) {
            return wordPair(insn, base, offset, memory);
        }
        Transfer first = transfer(each, insn.rt(), memory);
        Transfer second = transfer(each, insn.rt2(), memory);
        return indexing(
                (c, address) -> {
                    first.run(c, address);
                    second.run(c, address + bytes);
                },
                base,
                offset,
                insn.indexing());
    }

    private static Step wordPair(Memory.Pair insn, int base, long offset, HostMemory memory) {
        long before = insn.indexing() == Indexing.POST ? 0 : offset;
        int updated = insn.indexing() == Indexing.OFFSET ? Core.DISCARD : base;
        boolean loads = insn.access() == PairAccess.LDP_X;
        int first = loads ? target(insn.rt()) : source(insn.rt());
        int second = loads ? target(insn.rt2()) : source(insn.rt2());
        if (loads) {
            return c -> {
                long address = c.r[base];
                long low = memory.load64(address + before);
                c.r[second] = memory.load64(address + before + Long.BYTES);
                c.r[first] = low;
                c.r[updated] = address + offset;
            };
        }
        return c -> {
            long address = c.r[base];
            memory.store64(address + before, c.r[first]);
            memory.store64(address + before + Long.BYTES, c.r[second]);
            c.r[updated] = address + offset;
        };
    }

    private static Transfer transfer(Access access, Transferred rt, HostMemory memory) {
        int t = access.isLoad() ? target(rt) : source(rt);
        int bytes = access.bytes();
        return switch (access) {
            case LDR_X -> (c, address) -> c.r[t] = memory.load64(address);
            case LDRB, LDRH, LDR_W -> (c, address) -> c.r[t] = memory.load(address, bytes);
            case LDRSB_X, LDRSH_X, LDRSW_X ->
                (c, address) -> c.r[t] = Bits.signed(memory.load(address, bytes), 8 * bytes);
            case LDRSB_W, LDRSH_W ->
                (c, address) -> c.r[t] = Bits.signed(memory.load(address, bytes), 8 * bytes) & 0xffffffffL;
            case LDR_S, LDR_D -> (c, address) -> c.setLow(t, memory.load(address, bytes));
            case STRB, STRH, STR_W, STR_X, STR_S, STR_D -> (c, address) -> memory.store(address, bytes, c.r[t]);
            case LDR_Q ->
                (c, address) -> {
                    c.r[t] = memory.load64(address);
                    c.r[t + Core.HIGH] = memory.load64(address + Long.BYTES);
                };
            case STR_Q ->
                (c, address) -> {
                    memory.store64(address, c.r[t]);
                    memory.store64(address + Long.BYTES, c.r[t + Core.HIGH]);
                };
        };
    }
}
