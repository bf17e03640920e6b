package weft.jit.check.expression;

import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Refuses an integer literal that its target would truncate. */
final class IntegerLiterals {

    private IntegerLiterals() {}

    /** A literal fits if it does as a signed or as an unsigned number, so {@code u8 all = -1} is a pattern of bits. */
    static void requireFit(Expr expression, @Nullable Type target) {
        if (target == null || !Primitive.isInteger(target) || target.size() == Long.BYTES) {
            return;
        }
        int bits = Byte.SIZE * target.size();
        long least = -(1L << (bits - 1));
        long most = (1L << bits) - 1;
        // A literal of 2^63 or more has a negative value. If it is decimal, the parser has put a cast around it.
        boolean fits =
                switch (expression) {
                    case Expr.Int literal -> literal.value() >= 0 && literal.value() <= most;
                    case Expr.Unary(Expr.Prefix sign, Expr.Int literal, Span _)
                    when sign == Expr.Prefix.NEGATE -> literal.value() >= 0 && -literal.value() >= least;
                    case Expr.Cast cast -> !cast.span().equals(cast.operand().span());
                    default -> true;
                };
        if (!fits) {
            String text = expression.span().text();
            String range = Primitive.isSigned(target) ? least + " to " + (-least - 1) : "0 to " + most;
            throw new CompileError(
                    expression.span(),
                    text + " does not fit in " + target + ", which holds " + range,
                    "a cast truncates it: (" + target + ") " + text);
        }
    }
}
