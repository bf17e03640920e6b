package weft.jit.arm64.select;

import static weft.jit.arm64.isa.Width.W64;

import java.util.Arrays;
import java.util.Optional;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Condition;
import weft.jit.arm64.isa.Floating;
import weft.jit.arm64.isa.Imm;
import weft.jit.arm64.isa.Zr;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.Template;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/** Chooses the instructions that put the outcome of a comparison in the flags. */
final class FlagSetting {
    private final Selection selection;

    /** An instruction that sets the flags, and the test of them that then says yes. */
    @SuppressWarnings("ArrayRecordComponent") // The array becomes the operands of a machine instruction.
    record Compare(Condition condition, Template template, int... operands) {}

    FlagSetting(Selection selection) {
        this.selection = selection;
    }

    /** Whether {@code value} is the "and" or the "or" of two comparisons, as a select, which one ccmp can join. */
    boolean isCompound(Instruction value) {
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

    Compare compare(Instruction comparison) {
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
    Compare compareWithZero(Instruction value, Condition condition) {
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
