package weft.jit.check.typing;

import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Refuses an integer literal that its target would truncate. */
public final class IntegerLiterals {

    private IntegerLiterals() {}

    /** A literal fits if it does as a signed or as an unsigned number, so {@code u8 all = -1} is a pattern of bits. */
    public static void requireFit(Expr expression, @Nullable Type target) {
        if (target == null || !isNarrow(target)) {
            return;
        }
        // A literal of 2^63 or more has a negative value. If it is decimal, the parser has put a cast around it.
        boolean fits =
                switch (expression) {
                    case Expr.Int literal -> literal.value() >= 0 && fits(literal.value(), target);
                    case Expr.Unary(Expr.Prefix sign, Expr.Int literal, Span _)
                    when sign == Expr.Prefix.NEGATE -> literal.value() >= 0 && fits(-literal.value(), target);
                    case Expr.Cast cast -> !cast.span().equals(cast.operand().span());
                    default -> true;
                };
        if (!fits) {
            Span span = expression.span();
            throw doesNotFit(span, target, "a cast truncates it: (" + target + ") " + span.text());
        }
    }

    /** The value that a literal pattern stands for: what a variable of the subject's type would store. */
    public static Term inPattern(Term literal, Type subject) {
        if (!isNarrow(subject) || !(literal instanceof Term.Constant known) || !Primitive.isInteger(known.type())) {
            return literal;
        }
        if (!fits(known.bits(), subject) || (known.bits() < 0 && !Primitive.isSigned(known.type()))) {
            throw doesNotFit(literal.span(), subject, null);
        }
        return Coercions.widen(Coercions.change(literal, subject));
    }

    /** @param target is narrower than a word */
    public static CompileError doesNotFit(Span written, Type target, @Nullable String help) {
        long half = half(target);
        String range = Primitive.isSigned(target) ? -half + " to " + (half - 1) : "0 to " + (2 * half - 1);
        return new CompileError(
                written, written.text() + " does not fit in " + target + ", which holds " + range, help);
    }

    private static boolean isNarrow(Type type) {
        return Primitive.isInteger(type) && type.size() < Long.BYTES;
    }

    private static boolean fits(long value, Type target) {
        return value >= -half(target) && value < 2 * half(target);
    }

    /** Half the number of values that a narrow type has. */
    private static long half(Type type) {
        return 1L << (Byte.SIZE * type.size() - 1);
    }
}
