package weft.jit.ir;

/**
 * What the pure operations answer for given words. A floating word is its bits. The checker's constant expressions and
 * the optimiser's folding both come here.
 */
public final class Arithmetic {
    private static final double TWO_TO_THE_63 = 0x1p63;

    private Arithmetic() {}

    public static long evaluate(Op op, long immediate, long a, long b, long c) {
        return switch (op) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case MUL_HIGH -> Math.multiplyHigh(a, b);
            case UMUL_HIGH -> Math.unsignedMultiplyHigh(a, b);
            case DIV -> b == 0 ? 0 : a / b;
            case UDIV -> b == 0 ? 0 : Long.divideUnsigned(a, b);
            case REM -> b == 0 ? a : a % b;
            case UREM -> b == 0 ? a : Long.remainderUnsigned(a, b);
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case SHL -> a << b;
            case SHR -> a >>> b;
            case SAR -> a >> b;
            case NEG -> -a;
            case NOT -> ~a;
            case SIGN_EXTEND -> (a << (64 - immediate)) >> (64 - immediate);
            case ZERO_EXTEND -> a & ((1L << immediate) - 1);
            case LEADING_ZEROS -> Long.numberOfLeadingZeros(a);
            case TRAILING_ZEROS -> Long.numberOfTrailingZeros(a);
            case COUNT_ONES -> Long.bitCount(a);
            case BYTE_SWAP -> Long.reverseBytes(a);
            case EQ -> truth(a == b);
            case NE -> truth(a != b);
            case LT -> truth(a < b);
            case LE -> truth(a <= b);
            case ULT -> truth(Long.compareUnsigned(a, b) < 0);
            case ULE -> truth(Long.compareUnsigned(a, b) <= 0);
            case SELECT -> a != 0 ? b : c;
            case SIGNED_TO_FLOAT -> bits((double) a);
            // Halving keeps the lowest bit as a sticky one, so that the result is rounded once.
            case UNSIGNED_TO_FLOAT -> bits(a >= 0 ? (double) a : (double) ((a >>> 1) | (a & 1)) * 2);
            case EXPECT, FLOAT_TO_BITS, BITS_TO_FLOAT -> a;
            // These two change the sign bit alone, even of a NaN.
            case FNEG -> a ^ Long.MIN_VALUE;
            case FABS -> a & Long.MAX_VALUE;
            default -> floating(op, Double.longBitsToDouble(a), Double.longBitsToDouble(b), Double.longBitsToDouble(c));
        };
    }

    private static long floating(Op op, double a, double b, double c) {
        return switch (op) {
            case FEQ -> truth(a == b);
            case FNE -> truth(a != b);
            case FLT -> truth(a < b);
            case FLE -> truth(a <= b);
            case FADD -> bits(a + b);
            case FSUB -> bits(a - b);
            case FMUL -> bits(a * b);
            case FDIV -> bits(a / b);
            case FSQRT -> bits(Math.sqrt(a));
            case FFLOOR -> bits(Math.floor(a));
            case FCEIL -> bits(Math.ceil(a));
            case FROUND -> bits(Math.abs(a - Math.rint(a)) == 0.5 ? a + Math.copySign(0.5, a) : Math.rint(a));
            case FMA -> bits(Math.fma(a, b, c));
            case FLOAT_TO_SIGNED -> (long) a;
            case FLOAT_TO_UNSIGNED ->
                a >= TWO_TO_THE_63 ? (long) (a - TWO_TO_THE_63) + Long.MIN_VALUE : Math.max(0, (long) a);
            default -> throw new IllegalArgumentException(op + " is not pure");
        };
    }

    private static long truth(boolean holds) {
        return holds ? 1 : 0;
    }

    /** Every NaN becomes the default one, so that the code does not depend on the compiling processor. */
    private static long bits(double value) {
        return Double.doubleToLongBits(value);
    }
}
