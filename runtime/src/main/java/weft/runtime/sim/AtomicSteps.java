package weft.runtime.sim;

import static weft.runtime.sim.Core.source;
import static weft.runtime.sim.Core.target;

import weft.jit.arm64.isa.Atomic;

/** The meaning of ordered and atomic accesses. All are sequentially consistent, which is at least what each promises. */
final class AtomicSteps {
    private AtomicSteps() {}

    static Step of(Atomic insn, HostMemory memory) {
        return switch (insn) {
            case Atomic.Update update -> update(update, memory);
            case Atomic.CompareAndSwap swap -> compareAndSwap(swap, memory);
            case Atomic.Ordered(var op, var size, var rt, var base) ->
                op == Atomic.OrderedOp.LDAR
                        ? load(size.bytes(), target(rt), source(base), memory)
                        : store(size.bytes(), source(rt), source(base), memory);
            case Atomic.LoadAcquirePc(var size, var rt, var base) ->
                load(size.bytes(), target(rt), source(base), memory);
            case Atomic.LoadExclusive load -> loadExclusive(load, memory);
            case Atomic.StoreExclusive store -> storeExclusive(store, memory);
        };
    }

    private static Step load(int bytes, int t, int base, HostMemory memory) {
        return c -> c.r[t] = memory.loadOrdered(c.r[base], bytes);
    }

    private static Step store(int bytes, int t, int base, HostMemory memory) {
        return c -> memory.storeOrdered(c.r[base], bytes, c.r[t]);
    }

    private static Step compareAndSwap(Atomic.CompareAndSwap insn, HostMemory memory) {
        int expected = source(insn.rs());
        int old = target(insn.rs());
        int desired = source(insn.rt());
        int base = source(insn.base());
        int bytes = insn.size().bytes();
        return c -> c.r[old] = memory.compareAndExchange(c.r[base], bytes, c.r[expected], c.r[desired]);
    }

    private static Step update(Atomic.Update insn, HostMemory memory) {
        int s = source(insn.rs());
        int t = target(insn.rt());
        int base = source(insn.base());
        int bytes = insn.size().bytes();
        Atomic.UpdateOp op = insn.op();
        return c -> {
            long address = c.r[base];
            long operand = c.r[s] & Bits.maskOfBytes(bytes);
            long old;
            do {
                old = memory.loadOrdered(address, bytes);
            } while (memory.compareAndExchange(address, bytes, old, combine(op, old, operand, 8 * bytes)) != old);
            c.r[t] = old;
        };
    }

    private static long combine(Atomic.UpdateOp op, long old, long operand, int size) {
        return switch (op) {
            case LDADD -> old + operand;
            case LDCLR -> old & ~operand;
            case LDEOR -> old ^ operand;
            case LDSET -> old | operand;
            case LDSMAX -> Math.max(Bits.signed(old, size), Bits.signed(operand, size));
            case LDSMIN -> Math.min(Bits.signed(old, size), Bits.signed(operand, size));
            case LDUMAX -> Long.compareUnsigned(old, operand) > 0 ? old : operand;
            case LDUMIN -> Long.compareUnsigned(old, operand) < 0 ? old : operand;
            case SWP -> operand;
        };
    }

    private static Step loadExclusive(Atomic.LoadExclusive insn, HostMemory memory) {
        int t = target(insn.rt());
        int base = source(insn.base());
        int bytes = insn.size().bytes();
        return c -> {
            c.exclusiveValue = memory.loadOrdered(c.r[base], bytes);
            c.exclusiveAddress = c.r[base];
            c.r[t] = c.exclusiveValue;
        };
    }

    /** Succeeds if the value is unchanged, so, unlike the hardware, it misses a write that restored the old value. */
    private static Step storeExclusive(Atomic.StoreExclusive insn, HostMemory memory) {
        int status = target(insn.status());
        int t = source(insn.rt());
        int base = source(insn.base());
        int bytes = insn.size().bytes();
        return c -> {
            boolean stored = c.exclusiveAddress == c.r[base]
                    && memory.compareAndExchange(c.r[base], bytes, c.exclusiveValue, c.r[t]) == c.exclusiveValue;
            c.exclusiveAddress = 0;
            c.r[status] = stored ? 0 : 1;
        };
    }
}
