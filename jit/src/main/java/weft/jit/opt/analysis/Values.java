package weft.jit.opt.analysis;

import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Detail;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/** What can be told about a value from the way it is computed. */
public final class Values {
    private static final int DEPTH = 3;

    private Values() {}

    public static boolean isNonZero(Instruction value) {
        return switch (value.op()) {
            case CONSTANT -> value.immediate() != 0;
            case ADDRESS, CONTEXT, FRAME_SLOT, NEW, MAKE -> true;
            case CALL -> value.detail() == Detail.Result.NON_NULL;
            case BITS, GIVE, ADOPT, VIEW -> isNonZero(value.operand(0));
            default -> false;
        };
    }

    /** Whether the value is not zero on an edge, by its nature or by one of the last few branches before it. */
    public static boolean isNonZeroOnEdge(Instruction value, Block source, Block target) {
        Block from = source;
        Block to = target;
        for (int steps = 0; steps < DEPTH; steps++) {
            if (from.last().op() == Op.BRANCH && from.last().operand(0) == value.withoutBits()) {
                return from.successor(0) == to;
            }
            if (from.predecessorCount() != 1) {
                break;
            }
            to = from;
            from = from.predecessor(0);
        }
        return isNonZero(value);
    }

    public static boolean isBoolean(Instruction value) {
        return significantBits(value) <= 1;
    }

    /** How many low bits hold the value: those above are zero. */
    public static int significantBits(Instruction value) {
        return significantBits(value, DEPTH);
    }

    private static int significantBits(Instruction value, int depth) {
        if (value.isConstant()) {
            return 64 - Long.numberOfLeadingZeros(value.immediate());
        }
        if (value.op().isComparison()) {
            return 1;
        }
        if (depth == 0) {
            return 64;
        }
        return switch (value.op()) {
            case ZERO_EXTEND -> (int) value.immediate();
            case LOAD ->
                value.access().width().signed() ? 64 : value.access().width().bytes() * 8;
            case LEADING_ZEROS, TRAILING_ZEROS, COUNT_ONES -> 7;
            case AND ->
                Math.min(significantBits(value.operand(0), depth - 1), significantBits(value.operand(1), depth - 1));
            case SHR ->
                value.operand(1).isConstant() ? 64 - (int) (value.operand(1).immediate() & 63) : 64;
            case OR, XOR, EXPECT -> widestOperand(value, 0, depth);
            case PHI -> value.operandCount() <= 4 ? widestOperand(value, 0, depth) : 64;
            case SELECT -> widestOperand(value, 1, depth);
            default -> 64;
        };
    }

    private static int widestOperand(Instruction value, int first, int depth) {
        int widest = 0;
        for (int i = first; i < value.operandCount() && widest < 64; i++) {
            widest = Math.max(widest, significantBits(value.operand(i), depth - 1));
        }
        return widest;
    }

    public static boolean isImmutableLoad(Instruction value) {
        return value.op() == Op.LOAD && value.access().alias().kind() == Alias.Kind.IMMUTABLE;
    }

    /** The context changes at calls and checks, so what is computed from it must stay where it is. */
    public static boolean readsContext(Instruction user) {
        for (int i = 0; i < user.operandCount(); i++) {
            if (user.operand(i).op() == Op.CONTEXT) {
                return true;
            }
        }
        return false;
    }
}
