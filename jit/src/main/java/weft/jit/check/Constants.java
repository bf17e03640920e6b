package weft.jit.check;

import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Operator;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** The arithmetic of constant expressions, which sizes, instruction words and {@code const} need at compile time. */
final class Constants {
    private Constants() {}

    static Term of(long value, Span span) {
        return new Term.Constant(value, Primitive.I64, span);
    }

    static Term of(boolean value, Span span) {
        return new Term.Constant(value ? 1 : 0, Primitive.BOOL, span);
    }

    static Term evaluate(World world, Scope scope, Expr expression, @Nullable TypeExpr type) {
        Context cx = new Context(world, scope, "constant");
        Term value = type == null
                ? Expressions.value(cx, expression, null)
                : Expressions.as(cx, expression, world.types.valueType(type, scope));
        if (value instanceof Term.Constant || value instanceof Term.Text) {
            return value;
        }
        if (value instanceof Term.Binary division
                && division.left() instanceof Term.Constant
                && division.right() instanceof Term.Constant) {
            throw new CompileError(expression.span(), "this constant divides by zero");
        }
        throw new CompileError(expression.span(), "expected a constant", "this is known only when the program runs");
    }

    static long integer(World world, Scope scope, Expr expression) {
        return integer(evaluate(world, scope, expression, null), expression.span());
    }

    static long integer(Term term, Span at) {
        if (term instanceof Term.Constant constant && Primitive.isInteger(constant.type())) {
            return constant.bits();
        }
        throw new CompileError(at, "expected a constant integer");
    }

    /** A constant as it is at another place in the text. */
    static Term moved(Term constant, Span span) {
        return constant instanceof Term.Constant number
                ? new Term.Constant(number.bits(), number.type(), span)
                : new Term.Text(((Term.Text) constant).value(), span);
    }

    static long convert(Term.Constant constant, Type to) {
        long bits = constant.bits();
        if (constant.type() == Primitive.F64) {
            return fromReal(Double.longBitsToDouble(bits), (Primitive) to);
        }
        if (to == Primitive.F64) {
            boolean huge = bits < 0 && !Primitive.isSigned(constant.type());
            return Double.doubleToRawLongBits(huge ? 2.0 * (double) ((bits >>> 1) | (bits & 1)) : (double) bits);
        }
        if (to == Primitive.BOOL) {
            return bits == 0 ? 0 : 1;
        }
        return Primitive.isInteger(to) ? ((Primitive) to).truncate(bits) : bits;
    }

    private static long fromReal(double value, Primitive to) {
        if (to == Primitive.BOOL) {
            return value == 0 ? 0 : 1;
        }
        if (Primitive.isSigned(to)) {
            long most = Long.MAX_VALUE >> (Long.SIZE - Byte.SIZE * to.size());
            return Math.clamp((long) value, ~most, most);
        }
        if (to.size() < Type.WORD) {
            return Math.clamp((long) value, 0, to.truncate(-1));
        }
        return value < 0x1p63 || Double.isNaN(value)
                ? Math.max(0, (long) value)
                : (long) (value - 0x1p63) | Long.MIN_VALUE;
    }

    /** The operation, done now if both operands are constants and it cannot panic. */
    static Term binary(Operator operator, Term left, Term right, Span span) {
        Type operands = left.type();
        Type result = operator.compares() ? Primitive.BOOL : operands;
        boolean divides = operator == Operator.DIVIDE || operator == Operator.REMAINDER;
        if (left instanceof Term.Constant a && right instanceof Term.Constant b) {
            if (operands == Primitive.F64) {
                return new Term.Constant(
                        real(operator, Double.longBitsToDouble(a.bits()), Double.longBitsToDouble(b.bits())),
                        result,
                        span);
            }
            if (!divides || b.bits() != 0) {
                boolean unsigned = operands == Primitive.U64 || operands == Primitive.UPTR;
                return new Term.Constant(whole(operator, a.bits(), b.bits(), unsigned), result, span);
            }
        }
        return new Term.Binary(operator, left, right, result, span);
    }

    private static long whole(Operator operator, long a, long b, boolean unsigned) {
        return switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> unsigned ? Long.divideUnsigned(a, b) : a / b;
            case REMAINDER -> unsigned ? Long.remainderUnsigned(a, b) : a % b;
            case SHIFT_LEFT -> a << b;
            case SHIFT_RIGHT -> unsigned ? a >>> b : a >> b;
            case BIT_AND -> a & b;
            case BIT_OR -> a | b;
            case BIT_XOR -> a ^ b;
            default -> ordered(operator, unsigned ? Long.compareUnsigned(a, b) : Long.compare(a, b)) ? 1 : 0;
        };
    }

    private static long real(Operator operator, double a, double b) {
        if (operator.compares()) {
            boolean unordered = Double.isNaN(a) || Double.isNaN(b);
            return (unordered ? operator == Operator.NOT_EQUAL : ordered(operator, a == b ? 0 : a < b ? -1 : 1))
                    ? 1
                    : 0;
        }
        return Double.doubleToLongBits(
                switch (operator) {
                    case ADD -> a + b;
                    case SUBTRACT -> a - b;
                    case MULTIPLY -> a * b;
                    default -> a / b;
                });
    }

    private static boolean ordered(Operator comparison, int order) {
        return switch (comparison) {
            case LESS -> order < 0;
            case LESS_EQUAL -> order <= 0;
            case GREATER -> order > 0;
            case GREATER_EQUAL -> order >= 0;
            case EQUAL -> order == 0;
            default -> order != 0;
        };
    }

    static Term unary(Expr.Prefix operator, Term operand, Span span) {
        if (!(operand instanceof Term.Constant(long bits, Type type, Span _))) {
            return new Term.Unary(operator, operand, operand.type(), span);
        }
        long result =
                switch (operator) {
                    case NOT -> bits ^ 1;
                    case COMPLEMENT -> ~bits;
                    default -> type == Primitive.F64 ? bits ^ Long.MIN_VALUE : -bits;
                };
        return new Term.Constant(result, type, span);
    }
}
