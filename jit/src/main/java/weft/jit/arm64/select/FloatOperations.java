package weft.jit.arm64.select;

import static weft.jit.arm64.isa.Width.W64;

import weft.jit.arm64.isa.Floating;
import weft.jit.ir.Instruction;

/** Floating-point arithmetic and conversions. Nothing is fused unless the program says so. */
final class FloatOperations {
    private final Selection selection;

    FloatOperations(Selection selection) {
        this.selection = selection;
    }

    void select(Instruction instruction) {
        switch (instruction.op()) {
            case FADD -> binary(Floating.BinaryOp.FADD);
            case FSUB -> binary(Floating.BinaryOp.FSUB);
            case FMUL -> binary(Floating.BinaryOp.FMUL);
            case FDIV -> binary(Floating.BinaryOp.FDIV);
            case FNEG -> unary(Floating.UnaryOp.FNEG);
            case FABS -> unary(Floating.UnaryOp.FABS);
            case FSQRT -> unary(Floating.UnaryOp.FSQRT);
            case FFLOOR -> unary(Floating.UnaryOp.FRINTM);
            case FCEIL -> unary(Floating.UnaryOp.FRINTP);
            case FROUND -> unary(Floating.UnaryOp.FRINTA);
            default ->
                selection.define(
                        r -> new Floating.Fused(Floating.FusedOp.FMADD, r.resultV(), r.v(0), r.v(1), r.v(2)),
                        operand(0),
                        operand(1),
                        operand(2));
        }
    }

    void convert(Instruction instruction) {
        switch (instruction.op()) {
            case SIGNED_TO_FLOAT -> fromInteger(Floating.FromIntegerOp.SCVTF);
            case UNSIGNED_TO_FLOAT -> fromInteger(Floating.FromIntegerOp.UCVTF);
            case BITS_TO_FLOAT -> fromInteger(Floating.FromIntegerOp.FMOV);
            case FLOAT_TO_SIGNED -> toInteger(Floating.ToIntegerOp.FCVTZS);
            case FLOAT_TO_UNSIGNED -> toInteger(Floating.ToIntegerOp.FCVTZU);
            default -> toInteger(Floating.ToIntegerOp.FMOV);
        }
    }

    private int operand(int index) {
        return selection.value(selection.current.operand(index));
    }

    private void binary(Floating.BinaryOp op) {
        selection.define(r -> new Floating.Binary(op, r.resultV(), r.v(0), r.v(1)), operand(0), operand(1));
    }

    private void unary(Floating.UnaryOp op) {
        selection.define(r -> new Floating.Unary(op, r.resultV(), r.v(0)), operand(0));
    }

    private void fromInteger(Floating.FromIntegerOp op) {
        selection.define(r -> new Floating.FromInteger(op, W64, r.resultV(), r.z(0)), operand(0));
    }

    private void toInteger(Floating.ToIntegerOp op) {
        selection.define(r -> new Floating.ToInteger(op, W64, r.result(), r.v(0)), operand(0));
    }
}
