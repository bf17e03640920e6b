package weft.jit.arm64.select;

import static weft.jit.arm64.isa.Width.W64;

import java.util.Optional;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Condition;
import weft.jit.arm64.isa.Floating;
import weft.jit.arm64.isa.Imm;
import weft.jit.arm64.isa.Zr;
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

    Compare compare(Instruction comparison) {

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
