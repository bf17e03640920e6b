package weft.jit.tree;

import java.util.List;
import weft.jit.ir.Arithmetic;
import weft.jit.ir.Op;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Operator;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/**
 * What each operator and each conversion between numbers means, as operations of the IR. Lowering emits those
 * operations and the checker evaluates them, so a constant expression answers what the same expression would when run.
 *
 * @param <V> what stands for a word: an instruction, or its bits
 */
public abstract class Operations<V> {
    /** Works on the bits of constants. */
    public static final Operations<Long> ON_CONSTANTS = new Operations<>() {
        @Override
        protected Long constant(Type type, long bits) {
            return bits;
        }

        @Override
        protected Long apply(Op op, long immediate, List<Long> operands) {
            long second = operands.size() > 1 ? operands.get(1) : 0;
            return Arithmetic.evaluate(op, immediate, operands.getFirst(), second, operands.getLast());
        }
    };

    protected abstract V constant(Type type, long bits);

    /** The result of a pure operation. */
    protected abstract V apply(Op op, long immediate, List<V> operands);

    /** Narrower unsigned types fit in a signed word, and so use the signed operations. */
    public static boolean isUnsignedWord(Type type) {
        return type == Primitive.U64 || type == Primitive.UPTR;
    }

    public V unary(Expr.Prefix operator, Type type, V value) {
        return switch (operator) {
            case NEGATE -> narrow(pure(type == Primitive.F64 ? Op.FNEG : Op.NEG, value), type);
            case COMPLEMENT -> narrow(pure(Op.NOT, value), type);
            case NOT -> pure(Op.EQ, value, word(0));
            case ADDRESS -> throw new IllegalStateException("an address is a term of its own");
        };
    }

    /**
     * The caller deals with an integer divisor of zero.
     *
     * @param type that of the left operand
     */
    public V binary(Operator operator, Type type, V left, V right) {
        Op op = type == Primitive.F64 ? floating(operator) : integer(operator, isUnsignedWord(type));
        boolean swapped = operator == Operator.GREATER || operator == Operator.GREATER_EQUAL;
        V result = swapped ? pure(op, right, left) : pure(op, left, right);
        return operator.compares() ? result : narrow(result, type);
    }

    /** Whether the operation panics when its right operand is zero. */
    public static boolean dividesIntegers(Operator operator, Type type) {
        return type != Primitive.F64 && (operator == Operator.DIVIDE || operator == Operator.REMAINDER);
    }

    private static Op integer(Operator operator, boolean unsigned) {
        return switch (operator) {
            case ADD -> Op.ADD;
            case SUBTRACT -> Op.SUB;
            case MULTIPLY -> Op.MUL;
            case DIVIDE -> unsigned ? Op.UDIV : Op.DIV;
            case REMAINDER -> unsigned ? Op.UREM : Op.REM;
            case SHIFT_LEFT -> Op.SHL;
            case SHIFT_RIGHT -> unsigned ? Op.SHR : Op.SAR;
            case BIT_AND -> Op.AND;
            case BIT_OR -> Op.OR;
            case BIT_XOR -> Op.XOR;
            case EQUAL -> Op.EQ;
            case NOT_EQUAL -> Op.NE;
            case LESS, GREATER -> unsigned ? Op.ULT : Op.LT;
            case LESS_EQUAL, GREATER_EQUAL -> unsigned ? Op.ULE : Op.LE;
            case AND, OR -> throw new IllegalStateException(operator + " is a term of its own");
        };
    }

    private static Op floating(Operator operator) {
        return switch (operator) {
            case ADD -> Op.FADD;
            case SUBTRACT -> Op.FSUB;
            case MULTIPLY -> Op.FMUL;
            case DIVIDE -> Op.FDIV;
            case EQUAL -> Op.FEQ;
            case NOT_EQUAL -> Op.FNE;
            case LESS, GREATER -> Op.FLT;
            case LESS_EQUAL, GREATER_EQUAL -> Op.FLE;
            default -> throw new IllegalStateException("no instruction does " + operator + " on f64");
        };
    }

    /** As {@link Term.Convert} describes. */
    public V convert(V value, Type from, Type to) {
        if (from == to) {
            return value;
        }
        if (to == Primitive.BOOL) {
            return pure(from == Primitive.F64 ? Op.FNE : Op.NE, value, constant(from, 0));
        }
        if (to == Primitive.F64) {
            return pure(isUnsignedWord(from) ? Op.UNSIGNED_TO_FLOAT : Op.SIGNED_TO_FLOAT, value);
        }
        if (from == Primitive.F64) {
            return saturate(value, to);
        }
        boolean fits = from.size() < to.size() && (Primitive.isSigned(to) || !Primitive.isSigned(from));
        return fits ? value : narrow(value, to);
    }

    private V saturate(V value, Type to) {
        boolean signed = Primitive.isSigned(to);
        V whole = pure(signed ? Op.FLOAT_TO_SIGNED : Op.FLOAT_TO_UNSIGNED, value);
        if (!isNarrow(to)) {
            return whole;
        }
        int bits = to.size() * Byte.SIZE;
        V most = word((1L << (signed ? bits - 1 : bits)) - 1);
        whole = select(pure(signed ? Op.LT : Op.ULT, most, whole), most, whole);
        if (!signed) {
            return whole;
        }
        V least = word(-1L << (bits - 1));
        return select(pure(Op.LT, whole, least), least, whole);
    }

    /** What an integer type keeps of a word, extended to a word again. */
    private V narrow(V value, Type type) {
        Op extension = Primitive.isSigned(type) ? Op.SIGN_EXTEND : Op.ZERO_EXTEND;
        return isNarrow(type) ? apply(extension, (long) type.size() * Byte.SIZE, List.of(value)) : value;
    }

    private static boolean isNarrow(Type type) {
        return Primitive.isInteger(type) && type.size() < Type.WORD;
    }

    private V word(long bits) {
        return constant(Primitive.I64, bits);
    }

    private V pure(Op op, V operand) {
        return apply(op, 0, List.of(operand));
    }

    private V pure(Op op, V left, V right) {
        return apply(op, 0, List.of(left, right));
    }

    private V select(V test, V yes, V no) {
        return apply(Op.SELECT, 0, List.of(test, yes, no));
    }
}
