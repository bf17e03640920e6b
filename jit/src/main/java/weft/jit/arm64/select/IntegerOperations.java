package weft.jit.arm64.select;

import static weft.jit.arm64.isa.Width.W32;
import static weft.jit.arm64.isa.Width.W64;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weft.jit.arm64.isa.Aliases;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Condition;
import weft.jit.arm64.isa.Floating;
import weft.jit.arm64.isa.Imm;
import weft.jit.arm64.isa.Shift;
import weft.jit.arm64.isa.V;
import weft.jit.arm64.isa.Width;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.Template;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/** Integer arithmetic, logic, shifts and bit counts. */
final class IntegerOperations {
    private final Selection selection;
    private final Comparisons comparisons;

    IntegerOperations(Selection selection, Comparisons comparisons) {
        this.selection = selection;
        this.comparisons = comparisons;
    }

    void select(Instruction instruction) {
        Op op = instruction.op();
        Instruction a = instruction.operand(0);
        Instruction b = instruction.operand(instruction.operandCount() - 1);
        if (op.isCommutative() && foldability(a, op) > foldability(b, op)) {
            Instruction other = a;
            a = b;
            b = other;
        }
        switch (op) {
            case ADD -> addOrSubtract(Alu.Sign.ADD, a, b);
            case SUB -> addOrSubtract(Alu.Sign.SUB, a, b);
            case NEG -> addOrSubtractRegister(Alu.Sign.SUB, Locations.ZERO, a);
            case MUL -> multiply(a, b);
            case MUL_HIGH, UMUL_HIGH -> {
                Alu.HighOp high = op == Op.MUL_HIGH ? Alu.HighOp.SMULH : Alu.HighOp.UMULH;
                selection.define(r -> new Alu.MultiplyHigh(high, r.result(), r.z(0), r.z(1)), value(a), value(b));
            }
            case DIV -> selection.define(binary(Alu.BinaryOp.SDIV), value(a), value(b));
            case UDIV -> selection.define(binary(Alu.BinaryOp.UDIV), value(a), value(b));
            case REM, UREM -> {
                Template divide = binary(op == Op.REM ? Alu.BinaryOp.SDIV : Alu.BinaryOp.UDIV);
                multiplyAdd(Alu.Sign.SUB, selection.temporary(divide, value(a), value(b)), value(b), value(a));
            }
            case AND -> and(a, b);
            case OR -> {
                if (!rotate(instruction, W64)) {
                    logical(Alu.MaskOp.ORR, Alu.LogicalOp.ORR, Alu.LogicalOp.ORN, a, b);
                }
            }
            case XOR -> logical(Alu.MaskOp.EOR, Alu.LogicalOp.EOR, Alu.LogicalOp.EON, a, b);
            case NOT -> logicalRegister(Alu.LogicalOp.ORN, Locations.ZERO, a);
            default -> shift(op, a, b);
        }
    }

    /** How much is gained by having {@code operand} last in a commutative {@code user}. */
    private int foldability(Instruction operand, Op user) {
        if (operand.isConstant()) {
            return 3;
        }
        boolean absorbed = user == Op.ADD
                ? selection.canAbsorb(operand, Op.MUL) || isLoneComparison(operand)
                : selection.canAbsorb(operand, Op.NOT);
        if (absorbed) {
            return 2;
        }
        return Shifted.of(operand, selection).shifts() ? 1 : 0;
    }

    private boolean isLoneComparison(Instruction operand) {
        return operand.op().isComparison() && selection.canAbsorb(operand, operand.op());
    }

    private int value(Instruction instruction) {
        return selection.valueOrZero(instruction);
    }

    private static Template binary(Alu.BinaryOp op) {
        return r -> new Alu.Binary(op, W64, r.result(), r.z(0), r.z(1));
    }

    private void addOrSubtract(Alu.Sign sign, Instruction a, Instruction b) {
        Template immediate =
                b.isConstant() ? addImmediate(sign == Alu.Sign.ADD ? b.immediate() : -b.immediate()) : null;
        if (immediate != null) {
            selection.define(immediate, selection.value(a));
        } else if (sign == Alu.Sign.ADD && isLoneComparison(b)) {
            Condition unless = comparisons.setFlags(b).inverted();
            selection.defineWithFlags(
                    r -> new Alu.Select(Alu.SelectOp.CSINC, W64, r.result(), r.z(0), r.z(0), unless), value(a));
        } else {
            addOrSubtractRegister(sign, value(a), b);
        }
    }

    /** Null if no one instruction adds that much. */
    private static @Nullable Template addImmediate(long addend) {
        Alu.Sign sign = addend < 0 ? Alu.Sign.SUB : Alu.Sign.ADD;
        Imm.Arithmetic size = Imm.Arithmetic.of(Math.abs(addend)).orElse(null);
        return size == null ? null : r -> new Alu.AddSubImmediate(sign, W64, r.result(), r.x(0), size);
    }

    /** Answers a value that is {@code value} plus {@code addend}. */
    int plus(int value, long addend) {
        if (addend == 0) {
            return value;
        }
        Template immediate = addImmediate(addend);
        return immediate != null
                ? selection.temporary(immediate, value)
                : selection.sum(value, selection.machine.bits(addend, false));
    }

    private void addOrSubtractRegister(Alu.Sign sign, int left, Instruction b) {
        if (selection.canAbsorb(b, Op.MUL)) {
            multiplyAdd(sign, value(b.operand(0)), value(b.operand(1)), left);
            return;
        }
        Alu.AddSubOp op = sign == Alu.Sign.ADD ? Alu.AddSubOp.ADD : Alu.AddSubOp.SUB;
        Shifted right = Shifted.of(b, selection);
        selection.define(
                r -> new Alu.AddSubShifted(op, W64, r.result(), r.z(0), r.z(1), right.shift(), right.amount()),
                left,
                value(right.value()));
    }

    /** A factor of one more than a power of two is an addition of a shifted operand. */
    private void multiply(Instruction a, Instruction b) {
        if (b.isConstant() && Long.bitCount(b.immediate() - 1) == 1) {
            Imm.U6 amount = new Imm.U6(Long.numberOfTrailingZeros(b.immediate() - 1));
            selection.define(
                    r -> new Alu.AddSubShifted(Alu.AddSubOp.ADD, W64, r.result(), r.z(0), r.z(0), Shift.LSL, amount),
                    value(a));
        } else {
            multiplyAdd(Alu.Sign.ADD, value(a), value(b), Locations.ZERO);
        }
    }

    private void multiplyAdd(Alu.Sign sign, int left, int right, int addend) {
        selection.define(r -> new Alu.MultiplyAdd(sign, W64, r.result(), r.z(0), r.z(1), r.z(2)), left, right, addend);
    }

    private void and(Instruction a, Instruction b) {
        boolean isLowMask = b.isConstant() && b.immediate() > 0 && (b.immediate() & (b.immediate() + 1)) == 0;
        if (!isLowMask || !extractField(Alu.BitfieldOp.UBFM, a, Long.bitCount(b.immediate()))) {
            logical(Alu.MaskOp.AND, Alu.LogicalOp.AND, Alu.LogicalOp.BIC, a, b);
        }
    }

    /** Takes the low {@code size} bits of {@code shifted} in one step, if that is a right shift that allows it. */
    private boolean extractField(Alu.BitfieldOp op, Instruction shifted, int size) {
        Shifted field = Shifted.of(shifted, selection);
        int lowest = field.amount().bits();
        if (field.shift() == Shift.LSL || lowest + size > Long.SIZE) {
            return false;
        }
        selection.define(r -> Aliases.extractField(op, W64, r.result(), r.z(0), lowest, size), value(field.value()));
        return true;
    }

    /** Selects a rotation, if {@code or} joins two opposite shifts of one value that add up to the width. */
    private boolean rotate(Instruction or, Width width) {
        int rightFirst = or.operand(0).op() == Op.SHR ? 0 : 1;
        Shifted right = Shifted.of(or.operand(rightFirst), selection);
        Shifted left = Shifted.of(or.operand(1 - rightFirst), selection);
        Instruction rotated = right.value();
        int amount = right.amount().bits();
        if (right.shift() != Shift.LSR
                || left.shift() != Shift.LSL
                || left.value() != rotated
                || amount + left.amount().bits() != width.size()) {
            return false;
        }
        if (width != W64) {
            // Otherwise the right shift may bring in bits from above the width.
            if (rotated.op() != Op.ZERO_EXTEND || rotated.immediate() != width.size()) {
                return false;
            }
            rotated = rotated.operand(0);
        }
        selection.define(r -> Aliases.shift(Shift.ROR, width, r.result(), r.z(0), amount), value(rotated));
        return true;
    }

    private void logical(
            Alu.MaskOp maskOp, Alu.LogicalOp plain, Alu.LogicalOp inverting, Instruction a, Instruction b) {
        Optional<Imm.Bitmask> mask = b.isConstant() ? Imm.Bitmask.of(b.immediate(), W64) : Optional.empty();
        if (mask.isPresent()) {
            Imm.Bitmask imm = mask.get();
            selection.define(r -> new Alu.LogicalImmediate(maskOp, W64, r.result(), r.z(0), imm), value(a));
        } else if (selection.canAbsorb(b, Op.NOT)) {
            logicalRegister(inverting, value(a), b.operand(0));
        } else {
            logicalRegister(plain, value(a), b);
        }
    }

    private void logicalRegister(Alu.LogicalOp op, int left, Instruction b) {
        Shifted right = Shifted.of(b, selection);
        selection.define(
                r -> new Alu.LogicalShifted(op, W64, r.result(), r.z(0), r.z(1), right.shift(), right.amount()),
                left,
                value(right.value()));
    }

    private void shift(Op op, Instruction a, Instruction count) {
        Shift kind = Shifted.kind(op);
        if (count.isConstant()) {
            int amount = (int) count.immediate();
            selection.define(r -> Aliases.shift(kind, W64, r.result(), r.z(0), amount), value(a));
            return;
        }
        Alu.BinaryOp shift =
                switch (kind) {
                    case LSL -> Alu.BinaryOp.LSL;
                    case LSR -> Alu.BinaryOp.LSR;
                    case ASR -> Alu.BinaryOp.ASR;
                    case ROR -> Alu.BinaryOp.ROR;
                };
        boolean isMaskedAnyway = count.op() == Op.AND && count.operand(1).isConstant(Long.SIZE - 1);
        selection.define(binary(shift), value(a), value(isMaskedAnyway ? count.operand(0) : count));
    }

    void selectBits(Instruction instruction) {
        Instruction a = instruction.operand(0);
        switch (instruction.op()) {
            case SIGN_EXTEND -> extend(Alu.BitfieldOp.SBFM, a, (int) instruction.immediate());
            case ZERO_EXTEND -> extend(Alu.BitfieldOp.UBFM, a, (int) instruction.immediate());
            case LEADING_ZEROS -> selection.define(unary(Alu.UnaryOp.CLZ), value(a));
            case TRAILING_ZEROS ->
                selection.define(unary(Alu.UnaryOp.CLZ), selection.temporary(unary(Alu.UnaryOp.RBIT), value(a)));
            case BYTE_SWAP -> selection.define(unary(Alu.UnaryOp.REV64), value(a));
            default ->
                selection.define(
                        r -> {
                            r.first(new Floating.FromInteger(Floating.FromIntegerOp.FMOV, W64, V.V31, r.z(0)));
                            r.first(new Floating.Bytes(Floating.BytesOp.CNT, V.V31, V.V31));
                            r.first(new Floating.Bytes(Floating.BytesOp.ADDV, V.V31, V.V31));
                            return new Floating.ToInteger(Floating.ToIntegerOp.FMOV, W64, r.result(), V.V31);
                        },
                        value(a));
        }
    }

    private void extend(Alu.BitfieldOp op, Instruction a, int size) {
        boolean mayRotate = op == Alu.BitfieldOp.UBFM && size == Integer.SIZE && selection.canAbsorb(a, Op.OR);
        if ((mayRotate && rotate(a, Width.W32)) || extractField(op, a, size)) {
            return;
        }
        if (op == Alu.BitfieldOp.SBFM) {
            selection.define(r -> Aliases.extractField(op, W64, r.result(), r.z(0), 0, size), value(a));
        } else if (size == Integer.SIZE) {
            selection.define(r -> Aliases.mov(W32, r.result(), r.z(0)), value(a));
        } else {
            selection.define(r -> Aliases.extractField(op, W32, r.result(), r.z(0), 0, size), value(a));
        }
    }

    private static Template unary(Alu.UnaryOp op) {
        return r -> new Alu.Unary(op, W64, r.result(), r.z(0));
    }
}
