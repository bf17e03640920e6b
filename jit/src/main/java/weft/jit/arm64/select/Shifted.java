package weft.jit.arm64.select;

import weft.jit.arm64.isa.Imm;
import weft.jit.arm64.isa.Shift;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/** The last operand of an addition, a comparison or a logical operation, which the instruction may shift. */
record Shifted(Instruction value, Shift shift, Imm.U6 amount) {
    private static final Imm.U6 NOT_AT_ALL = new Imm.U6(0);

    /** A left shift up to this much adds no latency, so it is worth repeating in each of its users. */
    private static final int FREE_LEFT_SHIFT = 4;

    /** Looks through {@code operand} if it is a shift by a constant that is better done by its user. */
    static Shifted of(Instruction operand, Selection selection) {
        Op op = operand.op();
        if ((op == Op.SHL || op == Op.SHR || op == Op.SAR) && operand.operand(1).isConstant()) {
            int amount = (int) operand.operand(1).immediate() & 63;
            if (selection.canAbsorb(operand, op) || (amount <= FREE_LEFT_SHIFT && op == Op.SHL)) {
                return new Shifted(operand.operand(0), kind(op), new Imm.U6(amount));
            }
        }
        return new Shifted(operand, Shift.LSL, NOT_AT_ALL);
    }

    static Shift kind(Op shift) {
        return switch (shift) {
            case SHL -> Shift.LSL;
            case SHR -> Shift.LSR;
            default -> Shift.ASR;
        };
    }

    boolean shifts() {
        return amount.bits() != 0;
    }
}
