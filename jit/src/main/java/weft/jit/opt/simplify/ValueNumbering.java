package weft.jit.opt.simplify;

import org.jspecify.annotations.Nullable;
import weft.jit.ir.Block;
import weft.jit.ir.Dominators;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.opt.analysis.Memory;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.analysis.Values;

/**
 * Replaces a pure operation or an immutable load by an equal one that dominates it.
 *
 * <p>Comparisons are left alone: one that is next to its branch costs less than a kept boolean.
 */
public final class ValueNumbering {
    /**
     * Equal values that do not dominate one another pile up in one bucket, so searching all of it would be quadratic.
     */
    private static final int CHAIN_LIMIT = 16;

    private final Dominators dominators;
    private final @Nullable Instruction[] buckets;
    private final @Nullable Instruction[] older;

    private ValueNumbering(Function function) {
        dominators = function.dominators();
        buckets = new Instruction[Integer.highestOneBit(function.instructionLimit()) * 2];
        older = new Instruction[function.instructionLimit()];
    }

    public static boolean run(Function function, Program program) {
        ValueNumbering numbering = new ValueNumbering(function);
        boolean changed = false;
        for (Block block : function.blocks()) {
            for (int i = 0; i < block.phis().size(); i++) {
                changed |= numbering.number(block.phis().get(i));
            }
            for (int i = 0; i < block.instructions().size(); i++) {
                Instruction it = block.instructions().get(i);
                if ((it.op().isPure() && !it.op().isComparison())
                        || Values.isImmutableLoad(it)
                        || it.op() == Op.LOAD_OR_ZERO) {
                    changed |= !Values.readsContext(it) && numbering.number(it);
                }
            }
        }
        return changed;
    }

    private boolean number(Instruction it) {
        int hash = it.op().ordinal() + 31 * Long.hashCode(it.immediate());
        for (int i = 0; i < it.operandCount(); i++) {
            hash += (it.operand(i).id() + 1) * 0x9e3779b1;
        }
        int bucket = (hash ^ (hash >>> 15)) & (buckets.length - 1);
        Instruction other = buckets[bucket];
        for (int steps = 0; other != null && steps < CHAIN_LIMIT; steps++) {
            if (areEqual(other, it) && dominators.dominates(other.block(), it.block())) {
                it.replaceWith(other);
                return true;
            }
            other = older[other.id()];
        }
        older[it.id()] = buckets[bucket];
        buckets[bucket] = it;
        return false;
    }

    private static boolean areEqual(Instruction a, Instruction b) {
        if (a.op() != b.op() || a.type() != b.type() || a.immediate() != b.immediate()) {
            return false;
        }
        if (a.op() == Op.LOAD) {
            return Memory.coincide(a, b);
        }
        if (a.op() == Op.PHI && a.block() != b.block()) {
            return false;
        }
        if (a.op().isCommutative() && a.operand(0) == b.operand(1) && a.operand(1) == b.operand(0)) {
            return true;
        }
        for (int i = 0; i < a.operandCount(); i++) {
            if (a.operand(i) != b.operand(i)) {
                return false;
            }
        }
        return true;
    }
}
