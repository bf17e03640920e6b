package weft.jit.arm64.select;

import static weft.jit.arm64.isa.Width.W64;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weft.jit.arm64.isa.Aliases;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Condition;
import weft.jit.arm64.isa.Floating;
import weft.jit.arm64.isa.Imm;
import weft.jit.arm64.isa.Zr;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.Operation;
import weft.jit.arm64.machine.Operation.Effect;
import weft.jit.arm64.machine.Operation.Test;
import weft.jit.arm64.machine.Template;
import weft.jit.ir.Block;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/** Comparisons, and the branches and selects that they are fused with. */
final class Comparisons {
    private final Selection selection;

    /** The condition that the flags hold, for as long as instructions go to {@link #flagsBlock}. */
    private @Nullable Instruction flagsOf;

    private @Nullable MachineBlock flagsBlock;
    private Condition flagsCondition = Condition.AL;

    /** An instruction that sets the flags, and the test of them that then says yes. */
    @SuppressWarnings("ArrayRecordComponent") // The array becomes the operands of a machine instruction.
    private record Compare(Condition condition, Template template, int... operands) {}

    Comparisons(Selection selection) {
        this.selection = selection;
    }

    void forgetFlags() {
        flagsOf = null;
    }

    /** One unit with its comparison, so that both go if every user has fused it. */
    void materialise(Instruction comparison) {
        Compare compare = compare(comparison);
        selection.defineWithFlags(
                r -> {
                    r.first(compare.template.fill(r));
                    return Aliases.cset(W64, r.result(), compare.condition);
                },
                compare.operands);
        forgetFlags();
    }

    /** Answers the test of the flags that passes when {@code condition} is not zero. */
    Condition setFlags(Instruction condition) {
        if (flagsOf != condition || flagsBlock != selection.block) {
            Compare compare = isFusible(condition) ? compare(condition) : compareWithZero(condition, Condition.NE);
            selection.perform(Effect.FLAGS, compare.template, compare.operands);
            flagsOf = condition;
            flagsBlock = selection.block;
            flagsCondition = compare.condition;
        }
        return flagsCondition;
    }

    /** Redoing a comparison from another block is worthwhile only if it keeps no more registers alive. */
    private boolean isFusible(Instruction condition) {
        if (isCompound(condition)) {
            return true;
        }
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
            return fork.last().op() == Op.BRANCH
                    ? zeroOnEdge(fork, fork.successors().indexOf(source))
                    : null;
        }
        Instruction condition = source.last().operand(0);
        if (condition.op() == (edge == 0 ? Op.EQ : Op.NE)
                && condition.operand(1).isConstant(0)) {
            return condition.operand(0);
        }
        return edge == 1 && !condition.op().isComparison() ? condition : null;
    }

    private void branchOnZero(Instruction value, boolean isZero) {
        if (value.op() == Op.AND
                && value.operand(1).isConstant()
                && Long.bitCount(value.operand(1).immediate()) == 1) {
            int bit = Long.numberOfTrailingZeros(value.operand(1).immediate());
            end(new Test.Bit(bit, isZero), selection.value(value.operand(0)));
        } else if (isFusible(value)) {
            Condition holds = setFlags(value);
            end(new Test.Flags(isZero ? holds.inverted() : holds));
        } else {
            end(new Test.Zero(isZero), selection.value(value));
        }
    }

    private void end(Test test, int... operands) {
        selection.end(new Operation.Branch(test), operands);
    }

    void select(Instruction select) {
        if (isCompound(select)) {
            materialise(select);
            return;
        }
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

    /** Whether {@code value} is the "and" or the "or" of two comparisons, as a select, which one ccmp can join. */
    private boolean isCompound(Instruction value) {
        if (!selection.isNearby(value, Op.SELECT)) {
            return false;
        }
        Instruction first = value.operand(0);
        Instruction second = value.operand(value.operand(1).isConstant(1) ? 2 : 1);
        return (value.operand(1).isConstant(1) || value.operand(2).isConstant(0))
                && first.op().isComparison()
                && selection.canAbsorb(first, first.op())
                && second.op().isIntegerComparison()
                && selection.canAbsorb(second, second.op());
    }

    private Compare compareBoth(Instruction compound) {
        boolean either = compound.operand(1).isConstant(1);
        Compare first = compare(compound.operand(0));
        Instruction second = compound.operand(either ? 2 : 1);
        boolean swapped = second.operand(0).isConstant();
        Condition condition = condition(second.op(), swapped);
        Condition undecided = either ? first.condition.inverted() : first.condition;
        int flags = 0;
        while (condition.holds(flags) != either) {
            flags++;
        }
        Imm.U4 decided = new Imm.U4(flags);
        Instruction right = second.operand(swapped ? 0 : 1);
        Imm.U5 small = right.isConstant() ? Imm.U5.of(right.immediate()).orElse(null) : null;
        int at = first.operands.length;
        int[] operands = Arrays.copyOf(first.operands, at + 2);
        operands[at] = selection.valueOrZero(second.operand(swapped ? 1 : 0));
        operands[at + 1] = small == null ? selection.value(right) : Locations.ZERO;
        Template both = r -> {
            r.first(first.template.fill(r));
            return small == null
                    ? new Alu.ConditionalCompare(Alu.CompareOp.CCMP, W64, r.z(at), r.z(at + 1), decided, undecided)
                    : new Alu.ConditionalCompareImmediate(Alu.CompareOp.CCMP, W64, r.z(at), small, decided, undecided);
        };
        return new Compare(condition, both, operands);
    }

    private Compare compare(Instruction comparison) {
        if (comparison.op() == Op.SELECT) {
            return compareBoth(comparison);
        }
        Instruction a = comparison.operand(0);
        Instruction b = comparison.operand(1);
        boolean swapped =
                a.isConstant() || (!b.isConstant() && Shifted.of(a, selection).shifts());
        Condition condition = condition(comparison.op(), swapped);
        Instruction left = swapped ? b : a;
        Instruction right = swapped ? a : b;
        return Selection.isFloat(a) ? compareFloats(left, right, condition) : compareIntegers(left, right, condition);
    }

    private static Condition condition(Op comparison, boolean swapped) {
        return switch (comparison) {
            case EQ, FEQ -> Condition.EQ;
            case NE, FNE -> Condition.NE;
            case LT -> swapped ? Condition.GT : Condition.LT;
            case LE -> swapped ? Condition.GE : Condition.LE;
            case ULT -> swapped ? Condition.HI : Condition.LO;
            case ULE -> swapped ? Condition.HS : Condition.LS;
            case FLT -> swapped ? Condition.GT : Condition.MI;
            default -> swapped ? Condition.GE : Condition.LS;
        };
    }

    private Compare compareFloats(Instruction left, Instruction right, Condition condition) {
        if (right.isConstant(0)) {
            return new Compare(condition, r -> new Floating.CompareZero(r.v(0)), selection.value(left));
        }
        return new Compare(
                condition, r -> new Floating.Compare(r.v(0), r.v(1)), selection.value(left), selection.value(right));
    }

    private Compare compareIntegers(Instruction left, Instruction right, Condition condition) {
        if (right.isConstant(0) && (condition == Condition.EQ || condition == Condition.NE)) {
            return compareWithZero(left, condition);
        }
        if (right.isConstant() && Imm.Arithmetic.of(Math.abs(right.immediate())).isPresent()) {
            return compareWithImmediate(left, right.immediate(), condition);
        }
        Shifted last = Shifted.of(right, selection);
        return new Compare(
                condition,
                r -> new Alu.AddSubShifted(Alu.AddSubOp.SUBS, W64, Zr.ZR, r.z(0), r.z(1), last.shift(), last.amount()),
                selection.valueOrZero(left),
                selection.valueOrZero(last.value()));
    }

    private Compare compareWithImmediate(Instruction left, long right, Condition condition) {
        Alu.Sign sign = right < 0 ? Alu.Sign.ADD : Alu.Sign.SUB;
        Imm.Arithmetic imm = Imm.Arithmetic.of(Math.abs(right)).orElseThrow();
        return new Compare(
                condition, r -> new Alu.AddSubImmediateFlags(sign, W64, Zr.ZR, r.x(0), imm), selection.value(left));
    }

    /** For EQ and NE only. */
    private Compare compareWithZero(Instruction value, Condition condition) {
        if (selection.canAbsorb(value, Op.AND) && value.operand(1).isConstant()) {
            Optional<Imm.Bitmask> mask = Imm.Bitmask.of(value.operand(1).immediate(), W64);
            if (mask.isPresent()) {
                Imm.Bitmask imm = mask.get();
                return new Compare(
                        condition,
                        r -> new Alu.TestImmediate(W64, Zr.ZR, r.z(0), imm),
                        selection.value(value.operand(0)));
            }
        }
        return compareWithImmediate(value, 0, condition);
    }
}
