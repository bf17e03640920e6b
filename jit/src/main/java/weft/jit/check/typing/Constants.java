package weft.jit.check.typing;

import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Operator;
import weft.jit.tree.Operations;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** The arithmetic of constant expressions, which sizes, instruction words and {@code const} need at compile time. */
public final class Constants {

    private Constants() {}

    public static Term of(long value, Span span) {
        return new Term.Constant(value, Primitive.I64, span);
    }

    public static Term of(boolean value, Span span) {
        return new Term.Constant(value ? 1 : 0, Primitive.BOOL, span);
    }

    public static long integer(Term term, Span at) {
        if (term instanceof Term.Constant constant && Primitive.isInteger(constant.type())) {
            return constant.bits();
        }
        throw new CompileError(at, "expected a constant integer");
    }

    /** A constant as it is at another place in the text. */
    public static Term withSpan(Term constant, Span span) {
        return switch (constant) {
            case Term.Constant number -> new Term.Constant(number.bits(), number.type(), span);
            case Term.MakeStruct made ->
                new Term.MakeStruct(
                        made.type(),
                        made.parts().stream().map(part -> withSpan(part, span)).toList(),
                        span);
            default -> new Term.Text(((Term.Text) constant).value(), span);
        };
    }

    /** A part of a constant as a constant. Any other term stays as it is. */
    public static Term folded(Term term) {
        return term instanceof Term.Part part
                        && folded(part.operand()) instanceof Term.MakeStruct made
                        && made.isConstant()
                ? withSpan(made.parts().get(part.part().index()), term.span())
                : term;
    }

    static long convert(Term.Constant constant, Type to) {
        return Operations.ON_CONSTANTS.convert(constant.bits(), constant.type(), to);
    }

    /** The operation, done now if both operands are constants and it cannot panic. */
    public static Term binary(Operator operator, Term left, Term right, Span span) {
        Type operands = left.type();
        Type result = operator.compares() ? Primitive.BOOL : operands;
        if (left instanceof Term.Constant a
                && right instanceof Term.Constant b
                && !(Operations.dividesIntegers(operator, operands) && b.bits() == 0)) {
            return new Term.Constant(
                    Operations.ON_CONSTANTS.binary(operator, operands, a.bits(), b.bits()), result, span);
        }
        return new Term.Binary(operator, left, right, result, span);
    }

    public static Term unary(Expr.Prefix operator, Term operand, Span span) {
        return operand instanceof Term.Constant(long bits, Type type, Span _)
                ? new Term.Constant(Operations.ON_CONSTANTS.unary(operator, type, bits), type, span)
                : new Term.Unary(operator, operand, operand.type(), span);
    }
}
