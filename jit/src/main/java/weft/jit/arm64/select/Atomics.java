package weft.jit.arm64.select;

import static weft.jit.arm64.isa.Width.W64;

import weft.jit.arm64.isa.Aliases;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Atomic;
import weft.jit.arm64.isa.Control;
import weft.jit.arm64.isa.GprOrZr;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Ordering;
import weft.jit.arm64.isa.Size;
import weft.jit.arm64.isa.X;
import weft.jit.arm64.machine.Operation;
import weft.jit.arm64.machine.Operation.Effect;
import weft.jit.arm64.machine.Template;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Order;
import weft.jit.ir.Width;

/**
 * Atomic operations, each one LSE instruction. An acquiring load is {@code ldar}, which cannot pass an earlier
 * releasing store.
 */
final class Atomics {
    private final Selection selection;

    Atomics(Selection selection) {
        this.selection = selection;
    }

    void fence(Order order) {
        if (order != Order.RELAXED) {
            Control.Domain domain = order == Order.ACQUIRE ? Control.Domain.ISHLD : Control.Domain.ISH;
            selection.perform(Effect.WRITES, r -> new Control.Barrier(Control.BarrierOp.DMB, domain));
        }
    }

    void select(Instruction atomic) {
        Order order = atomic.access().order();
        Op op = atomic.op();
        if (order == Order.RELAXED && (op == Op.ATOMIC_LOAD || op == Op.ATOMIC_STORE)) {
            new MemoryAccesses(selection).select(atomic);
            return;
        }
        Size size = atomic.access().width().bytes() == Long.BYTES ? Size.DOUBLE : Size.WORD;
        int[] operands = new int[atomic.operandCount()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = i == 0 ? selection.value(atomic.operand(i)) : selection.valueOrZero(atomic.operand(i));
        }
        Ordering ordering = ordering(order);
        switch (op) {
            case ATOMIC_STORE ->
                selection.perform(
                        Effect.WRITES, r -> new Atomic.Ordered(Atomic.OrderedOp.STLR, size, r.z(1), r.x(0)), operands);
            case ATOMIC_LOAD ->
                answer(atomic, r -> new Atomic.Ordered(Atomic.OrderedOp.LDAR, size, r.result(), r.x(0)), operands);
            case ATOMIC_CAS -> answer(atomic, r -> compareAndSwap(r, size, ordering), operands);
            default -> {
                Atomic.UpdateOp update = update(op);
                answer(atomic, r -> new Atomic.Update(update, size, ordering, r.z(1), r.result(), r.x(0)), operands);
            }
        }
    }

    /** There is a result even if nothing uses it: an update into the zero register would not acquire. */
    private void answer(Instruction atomic, Template template, int... operands) {
        boolean extend = atomic.access().width() == Width.I32;
        int old = extend ? selection.machine.newValue(false) : selection.value(atomic);
        selection.add(new Operation.Compute(template, Effect.WRITES), new int[] {old}, operands);
        if (extend) {
            selection.define(
                    r -> Aliases.extractField(Alu.BitfieldOp.SBFM, W64, r.result(), r.z(0), 0, Integer.SIZE), old);
        }
    }

    /**
     * {@code cas} overwrites the register of the expected value, so that must not be the register of another operand.
     */
    private static Insn compareAndSwap(Template.Registers r, Size size, Ordering ordering) {
        boolean overlaps = r.result().equals(r.x(0)) || r.result().equals(r.z(2));
        GprOrZr expected = overlaps ? X.X16 : r.result();
        if (!expected.equals(r.z(1))) {
            r.first(Aliases.mov(W64, expected, r.z(1)));
        }
        Insn swap = new Atomic.CompareAndSwap(size, ordering, expected, r.z(2), r.x(0));
        if (!overlaps) {
            return swap;
        }
        r.first(swap);
        return Aliases.mov(W64, r.result(), expected);
    }

    private static Atomic.UpdateOp update(Op op) {
        return switch (op) {
            case ATOMIC_ADD -> Atomic.UpdateOp.LDADD;
            case ATOMIC_OR -> Atomic.UpdateOp.LDSET;
            case ATOMIC_XOR -> Atomic.UpdateOp.LDEOR;
            case ATOMIC_CLEAR -> Atomic.UpdateOp.LDCLR;
            default -> Atomic.UpdateOp.SWP;
        };
    }

    private static Ordering ordering(Order order) {
        return switch (order) {
            case RELAXED -> Ordering.RELAXED;
            case ACQUIRE -> Ordering.ACQUIRE;
            case RELEASE -> Ordering.RELEASE;
            case ACQ_REL -> Ordering.ACQ_REL;
        };
    }
}
