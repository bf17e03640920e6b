package weft.jit.opt.simplify;

import org.jspecify.annotations.Nullable;
import weft.jit.ir.Arithmetic;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.opt.analysis.Comparison;
import weft.jit.opt.analysis.Values;

/**
 * Identities of the pure operations. Each rule answers an existing value, or the instruction itself once it has
 * been rewritten in place, or null if it does not apply.
 *
 * <p>The canonical form has constants on the right of commutative operations, and adds in place of subtracting them.
 */
final class Algebra {
    private final Function function;

    Algebra(Function function) {
        this.function = function;
    }

    @Nullable
    Instruction simplify(Instruction it) {
        if (hasConstantOperands(it)) {
            long bits = Arithmetic.evaluate(it.op(), it.immediate(), word(it, 0), word(it, 1), word(it, 2));
            return function.constant(it.type(), bits);
        }
        Instruction a = it.operand(0);
        if (it.operandCount() == 1) {
            return unary(it, a);
        }
        Instruction b = it.operand(1);
        if (it.op() == Op.SELECT) {
            return select(it, a, b, it.operand(2));
        }
        if (it.op().isCommutative() && a.isConstant()) {
            return it.become(it.op(), b, a);
        }
        if (it.op().isIntegerComparison()) {
            return comparison(it, a, b);
        }
        return b.isConstant() ? withConstant(it, a, b.immediate()) : binary(it, a, b);
    }

    private static boolean hasConstantOperands(Instruction it) {
        for (int i = 0; i < it.operandCount(); i++) {
            if (!it.operand(i).isConstant()) {
                return false;
            }
        }
        return true;
    }

    private static long word(Instruction it, int index) {
        return index < it.operandCount() ? it.operand(index).immediate() : 0;
    }

    private static @Nullable Instruction unary(Instruction it, Instruction a) {
        return switch (it.op()) {
            case NEG, NOT, FNEG, BYTE_SWAP -> a.op() == it.op() ? a.operand(0) : null;
            case FLOAT_TO_BITS -> a.op() == Op.BITS_TO_FLOAT ? a.operand(0) : null;
            case BITS_TO_FLOAT -> a.op() == Op.FLOAT_TO_BITS ? a.operand(0) : null;
            case ZERO_EXTEND -> Values.significantBits(a) <= it.immediate() ? a : null;
            case SIGN_EXTEND -> Values.significantBits(a) < it.immediate() ? a : null;
            default -> null;
        };
    }

    private static @Nullable Instruction select(Instruction it, Instruction test, Instruction yes, Instruction no) {
        if (Values.isNonZero(test) || yes == no) {
            return yes;
        }
        if (test.isConstant()) {
            return no;
        }
        if (it.type() == ValueType.I64 && yes.isConstant(1) && no.isConstant(0)) {
            return it.become(Op.NE, test, no);
        }
        if (it.type() == ValueType.I64 && yes.isConstant(0) && no.isConstant(1)) {
            return it.become(Op.EQ, test, yes);
        }
        return null;
    }

    private @Nullable Instruction comparison(Instruction it, Instruction a, Instruction b) {
        Op op = it.op();
        if (a == b) {
            return truth(op == Op.EQ || op == Op.LE || op == Op.ULE);
        }
        if ((op == Op.ULT && b.isConstant(0)) || (op == Op.ULE && a.isConstant(0))) {
            return truth(op == Op.ULE);
        }
        if (op != Op.EQ && op != Op.NE) {
            return null;
        }
        if (b.isConstant(1) && Values.isBoolean(a)) {
            return it.become(op == Op.EQ ? Op.NE : Op.EQ, a, function.constant(0));
        }
        if (!b.isConstant(0)) {
            return null;
        }
        if (Values.isNonZero(a)) {
            return truth(op == Op.NE);
        }
        if (op == Op.EQ && a.op().isIntegerComparison()) {
            Comparison opposite = Comparison.of(a, function).negated();
            return it.become(opposite.op(), opposite.left(), opposite.right());
        }
        return op == Op.NE && Values.isBoolean(a) ? a : null;
    }

    private Instruction truth(boolean holds) {
        return function.constant(holds ? 1 : 0);
    }

    private @Nullable Instruction withConstant(Instruction it, Instruction a, long k) {
        Op op = it.op();
        if (op.isAssociative() && a.op() == op && a.operand(1).isConstant() && !Values.readsContext(a)) {
            return rewrite(
                    it,
                    op,
                    a.operand(0),
                    Arithmetic.evaluate(op, 0, a.operand(1).immediate(), k, 0));
        }
        boolean powerOfTwo = Long.bitCount(k) == 1;
        int log = Long.numberOfTrailingZeros(k);
        return switch (op) {
            case ADD -> k == 0 ? a : null;
            case SUB -> rewrite(it, Op.ADD, a, -k);
            case MUL -> k == 0 ? it.operand(1) : powerOfTwo ? rewrite(it, Op.SHL, a, log) : null;
            case DIV -> k == 1 ? a : k == -1 ? it.become(Op.NEG, a) : null;
            case REM -> k == 1 || k == -1 ? function.constant(0) : null;
            case UDIV -> powerOfTwo ? rewrite(it, Op.SHR, a, log) : null;
            case UREM -> powerOfTwo ? rewrite(it, Op.AND, a, k - 1) : null;
            case AND -> k == 0 ? it.operand(1) : Long.numberOfTrailingZeros(~k) >= Values.significantBits(a) ? a : null;
            case OR -> k == 0 ? a : k == -1 ? it.operand(1) : null;
            case XOR -> k == 0 ? a : k == 1 && a.op().isIntegerComparison() ? rewrite(it, Op.EQ, a, 0) : null;
            case SHL, SHR, SAR -> (k & 63) == 0 ? a : k != (k & 63) ? rewrite(it, op, a, k & 63) : null;
            case FDIV -> byReciprocal(it, a, Double.longBitsToDouble(k));
            default -> null;
        };
    }

    /** Only a power of two has an exact reciprocal. */
    private @Nullable Instruction byReciprocal(Instruction it, Instruction a, double divisor) {
        int exponent = Math.getExponent(divisor);
        boolean exact = Math.abs(exponent) < Double.MAX_EXPONENT && Math.abs(divisor) == Math.scalb(1.0, exponent);
        return exact ? it.become(Op.FMUL, a, function.floatConstant(1 / divisor)) : null;
    }

    private Instruction rewrite(Instruction it, Op op, Instruction a, long constant) {
        return it.become(op, a, function.constant(constant));
    }

    private @Nullable Instruction binary(Instruction it, Instruction a, Instruction b) {
        return switch (it.op()) {
            case AND, OR -> a == b ? a : null;
            case XOR -> a == b ? function.constant(0) : null;
            case SUB -> difference(it, a, b);
            default -> null;
        };
    }

    private @Nullable Instruction difference(Instruction it, Instruction a, Instruction b) {
        if (a == b) {
            return function.constant(0);
        }
        if (a.isConstant(0)) {
            return it.become(Op.NEG, b);
        }
        if (a.op() == Op.ADD && !Values.readsContext(a)) {
            return a.operand(0) == b ? a.operand(1) : a.operand(1) == b ? a.operand(0) : null;
        }
        return null;
    }
}
