package weft.jit.check.expression;

import java.util.ArrayList;
import java.util.List;
import weft.jit.abi.RuntimeFunction;
import weft.jit.check.call.Invocations;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.typing.Coercions;
import weft.jit.check.typing.Constants;
import weft.jit.check.typing.TypeRelations;
import weft.jit.check.typing.Types;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;

/** Turns {@code print} and {@code f"..."} into appends to the library's string builder. */
public final class Printing {

    private final Types types;
    private final ExpressionChecker expressions;
    private final Invocations invocations;
    private final Conversions conversions;

    public Printing(Types types, ExpressionChecker expressions, Invocations invocations, Conversions conversions) {
        this.types = types;
        this.expressions = expressions;
        this.invocations = invocations;
        this.conversions = conversions;
    }

    Term line(FunctionContext cx, RuntimeFunction writer, List<Expr> arguments, Span span) {
        List<Step> steps = new ArrayList<>();
        List<Term> values = new ArrayList<>();
        for (Expr argument : arguments) {
            values.add(printable(cx, argument));
        }
        // As in any call, every argument is evaluated before the first is looked at.
        values.replaceAll(value ->
                value instanceof Term.Text || value instanceof Term.Constant ? value : Local.hold(value, steps));
        Term builder = builder(cx, steps, span);
        for (int i = 0; i < values.size(); i++) {
            if (i > 0) {
                steps.add(append(cx, builder, new Term.Text(" ", span)));
            }
            steps.add(append(cx, builder, values.get(i)));
        }
        return invocations.library(cx, writer, span, new Term.Sequence(steps, builder, span));
    }

    Term interpolation(FunctionContext cx, Expr.Interpolation text) {
        Span span = text.span();
        List<Step> steps = new ArrayList<>();
        Term builder = builder(cx, steps, span);
        for (Expr.Part part : text.parts()) {
            Term value = printable(cx, part.value());
            if (part.format() == null) {
                steps.add(append(cx, builder, value));
            } else {
                Term width = part.width() == null ? Constants.of(part.format().width(), span) : width(cx, part.width());
                steps.add(formatted(cx, builder, value, width, part.format()));
            }
        }
        return new Term.Sequence(steps, invocations.method(cx, builder, "to_str", span, List.of()), span);
    }

    /** A value with a type that a generic function can take: a bare {@code null} is an {@code Object}. */
    public Term printable(FunctionContext cx, Expr expression) {
        Term value = expressions.value(cx, expression, null);
        return value.type() == Primitive.NULL ? conversions.convert(cx, value, types.object()) : value;
    }

    private Term builder(FunctionContext cx, List<Step> steps, Span span) {
        return Local.hold(invocations.library(cx, RuntimeFunction.NEW_BUILDER, span), steps);
    }

    private Step append(FunctionContext cx, Term builder, Term value) {
        return new Step.Evaluate(invocations.library(cx, RuntimeFunction.APPEND, value.span(), builder, value));
    }

    private Term width(FunctionContext cx, Expr written) {
        Term width = expressions.value(cx, written, null);
        if (!Primitive.isInteger(width.type())) {
            throw new CompileError(written.span(), "a width needs an integer, found " + width.type());
        }
        return Coercions.change(width, Primitive.I64);
    }

    private Step formatted(FunctionContext cx, Term builder, Term value, Term width, Expr.Format format) {
        Span span = value.span();
        if (format.radix() != 10 && !Primitive.isInteger(value.type())) {
            throw new CompileError(
                    span, (format.radix() == 2 ? "binary" : "hex") + " needs an integer, found " + value.type());
        }
        if (format.precision() >= 0 && !TypeRelations.isNumber(value.type())) {
            throw new CompileError(span, "decimals need a number, found " + value.type());
        }
        return new Step.Evaluate(invocations.library(
                cx,
                RuntimeFunction.APPEND_FORMATTED,
                span,
                builder,
                format.precision() >= 0 && value.type() == Primitive.BOOL
                        ? Coercions.change(value, Primitive.I64)
                        : value,
                width,
                Constants.of(format.precision(), span),
                Constants.of(format.alignment().mark, span),
                Constants.of(format.radix(), span)));
    }
}
