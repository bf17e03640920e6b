package weft.jit.arm64.select;

import static weft.jit.arm64.isa.Width.W64;

import org.jspecify.annotations.Nullable;
import weft.jit.arm64.isa.Aliases;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Condition;
import weft.jit.arm64.isa.Floating;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.Operation;
import weft.jit.arm64.machine.Operation.Effect;
import weft.jit.arm64.machine.Operation.Test;
import weft.jit.arm64.select.FlagSetting.Compare;
import weft.jit.ir.Block;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/** What uses a comparison: a branch or a select, which is fused with it, or a register that is to hold 0 or 1. */
final class Comparisons {
    private final Selection selection;
    private final FlagSetting setting;

    /** The condition that the flags hold, for as long as instructions go to {@link #flagsBlock}. */
    private @Nullable Instruction flagsOf;

    private @Nullable MachineBlock flagsBlock;
    private Condition flagsCondition = Condition.AL;

    Comparisons(Selection selection) {
        this.selection = selection;
        setting = new FlagSetting(selection);
    }

    void forgetFlags() {
        flagsOf = null;
    }

    /**
     * Computes 0 or 1. The {@code cmp} and the {@code cset} are one machine instruction, so that both are removed as
     * dead if every user has fused the comparison.
     */
    void materialise(Instruction comparison) {
        Compare compare = setting.compare(comparison);
        selection.defineWithFlags(
                r -> {
                    r.first(compare.template().fill(r));
                    return Aliases.cset(W64, r.result(), compare.condition());
                },
                compare.operands());
        forgetFlags();
    }

    /** Answers the test of the flags that passes when {@code condition} is not zero. */
    Condition setFlags(Instruction condition) {
        if (flagsOf != condition || flagsBlock != selection.block) {
            Compare compare = isFusible(condition)
                    ? setting.compare(condition)
                    : setting.compareWithZero(condition, Condition.NE);
            selection.perform(Effect.FLAGS, compare.template(), compare.operands());
            flagsOf = condition;
            flagsBlock = selection.block;
            flagsCondition = compare.condition();
        }
        return flagsCondition;
    }

    /** Redoing a comparison from another block is worthwhile only if it keeps no more registers alive. */
    private boolean isFusible(Instruction condition) {

        return condition.op().isComparison()
                && (selection.isNearby(condition, condition.op())
                        || condition.operand(0).op().isFloating()
                        || condition.operand(1).op().isFloating());
    }

    void branch(Instruction condition) {
        if (!isFusible(condition)) {
            branchOnZero(condition, false);
            return;
        }
        Op op = condition.op();
        Instruction a = condition.operand(0);
        Instruction b = condition.operand(1);
        if ((op == Op.EQ || op == Op.NE) && (a.isConstant(0) || b.isConstant(0))) {
            branchOnZero(a.isConstant(0) ? b : a, op == Op.EQ);
        } else if ((op == Op.ULT && a.isConstant(0)) || (op == Op.ULE && a.isConstant(1))) {
            branchOnZero(b, false);
        } else if ((op == Op.ULE && b.isConstant(0)) || (op == Op.ULT && b.isConstant(1))) {
            branchOnZero(a, true);
        } else if ((op == Op.LT && b.isConstant(0)) || (op == Op.LE && b.isConstant(-1))) {
            end(new Test.Bit(Long.SIZE - 1, false), selection.value(a));
        } else if ((op == Op.LE && a.isConstant(0)) || (op == Op.LT && a.isConstant(-1))) {
            end(new Test.Bit(Long.SIZE - 1, true), selection.value(b));
        } else {
            end(new Test.Flags(setFlags(condition)));
        }
    }

    /** The value, if any, that is known to be zero on an edge out of {@code source}. */
    static @Nullable Instruction zeroOnEdge(Block source, int edge) {
        if (source.last().op() != Op.BRANCH) {
            boolean passesOn = source.last().op() == Op.JUMP && source.predecessorCount() == 1;
            Block fork = passesOn ? source.predecessor(0) : source;
            return fork.last().op() == Op.BRANCH ? zeroOnEdge(fork, fork.successorIndex(source)) : null;
        }
        Instruction condition = source.last().operand(0);

        return edge == 1 && !condition.op().isComparison() ? condition : null;
    }

    private void branchOnZero(Instruction value, boolean isZero) {
        if (value.op() == Op.AND
                && value.operand(1).isConstant()
                && Long.bitCount(value.operand(1).immediate()) == 1) {
            int bit = Long.numberOfTrailingZeros(value.operand(1).immediate());
            end(new Test.Bit(bit, isZero), selection.value(value.operand(0)));

        } else {
            end(new Test.Zero(isZero), selection.value(value));
        }
    }

    private void end(Test test, int... operands) {
        selection.end(new Operation.Branch(test), operands);
    }

    void select(Instruction select) {

        Condition holds = setFlags(select.operand(0));
        Instruction yes = select.operand(1);
        Instruction no = select.operand(2);
        if (Selection.isFloat(select)) {
            selection.defineWithFlags(
                    r -> new Floating.Select(r.resultV(), r.v(0), r.v(1), holds),
                    selection.value(yes),
                    selection.value(no));
        } else if (variant(no) == Alu.SelectOp.CSEL && variant(yes) != Alu.SelectOp.CSEL) {
            selectInteger(holds.inverted(), no, yes);
        } else {
            selectInteger(holds, yes, no);
        }
    }

    private void selectInteger(Condition holds, Instruction yes, Instruction no) {
        Alu.SelectOp op = variant(no);
        int other;
        if (op == Alu.SelectOp.CSEL) {
            other = selection.valueOrZero(no);
        } else {
            other = no.isConstant() ? Locations.ZERO : selection.valueOrZero(no.operand(0));
        }
        selection.defineWithFlags(
                r -> new Alu.Select(op, W64, r.result(), r.z(0), r.z(1), holds), selection.valueOrZero(yes), other);
    }

    /** The kind of select that can make {@code arm} from its operand, or from zero. */
    private Alu.SelectOp variant(Instruction arm) {
        if (arm.isConstant(1)
                || (selection.canAbsorb(arm, Op.ADD) && arm.operand(1).isConstant(1))) {
            return Alu.SelectOp.CSINC;
        }
        if (arm.isConstant(-1) || selection.canAbsorb(arm, Op.NOT)) {
            return Alu.SelectOp.CSINV;
        }
        return selection.canAbsorb(arm, Op.NEG) ? Alu.SelectOp.CSNEG : Alu.SelectOp.CSEL;
    }
}
