package weft.jit.check.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeClass;
import weft.jit.abi.RuntimeFunction;
import weft.jit.check.call.Arguments;
import weft.jit.check.call.Invocations;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.Flow;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.Meaning;
import weft.jit.check.function.TargetTyping;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.Constants;
import weft.jit.hooks.Typed;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** The calls of {@code assert} and {@code panic} that say more than their functions could. */
public final class Panics {

    private final ExpressionChecker expressions;
    private final Invocations invocations;
    private final Conversions conversions;
    private final Operators operators;

    public Panics(
            ExpressionChecker expressions, Invocations invocations, Conversions conversions, Operators operators) {
        this.expressions = expressions;
        this.invocations = invocations;
        this.conversions = conversions;
        this.operators = operators;
    }

    /** Null for a call of any other function. */
    @Nullable
    Term call(FunctionContext cx, Meaning.Callable callable, List<Expr> given, Span span) {
        Symbol.Function function = callable.function();
        boolean panics = function.symbol().equals(RuntimeFunction.PANIC.symbol());
        if (!panics && !function.symbol().equals(RuntimeFunction.ASSERT.symbol())) {
            return null;
        }
        Arguments arguments = Arguments.of(function.decl().name().text(), function.decl(), given, span);
        if (panics) {
            Term why = expressions.value(cx, arguments.value(0), Primitive.STR);
            return why.type().isInstanceOf(RuntimeClass.FAILURE)
                    ? invocations.library(cx, RuntimeFunction.PANIC_AGAIN, span, why)
                    : invocations.invoke(cx, callable, List.of(new Typed(why)), null, span);
        }
        // A module that makes the call later needs it to be a call. One that the compiler wrote has no text to show.
        return cx.isGivenToModule(span) || arguments.value(0).span().equals(span)
                ? null
                : assertion(cx, arguments, span);
    }

    /** The operands of a comparison wait in temporaries, so that nothing is done with them unless it fails. */
    private Term assertion(FunctionContext cx, Arguments arguments, Span span) {
        List<Step> steps = new ArrayList<>();
        List<Term> operands = new ArrayList<>();
        Term why = new Term.Text("", span);
        Term holds = Constants.of(true, span);
        String source = "";
        for (int i = 0; i < arguments.size(); i++) {
            Expr argument = arguments.value(i);
            if (arguments.parameter(i) == 0) {
                holds = Local.hold(condition(cx, argument, operands, steps), steps);
                source = argument.span().text().lines().map(String::strip).collect(Collectors.joining(" "));
            } else {
                why = held(expressions.as(cx, argument, Primitive.STR), steps);
            }
        }
        Term detail = new Term.Text("  condition: " + source + "\n", span);
        Flow before = cx.flow().current();
        Term failure = operands.isEmpty()
                ? invocations.library(cx, RuntimeFunction.PANIC_ASSERTION, span, why, detail)
                : invocations.library(
                        cx, RuntimeFunction.PANIC_COMPARISON, span, why, detail, operands.get(0), operands.get(1));
        cx.flow().restore(before);
        Step.Block fails = cx.blocks().nested(() -> cx.add(new Step.Evaluate(failure)));
        steps.add(new Step.If(holds, cx.blocks().nested(() -> {}), fails));
        return new Term.Sequence(steps, new Term.Constant(0, Primitive.VOID, span), span);
    }

    /** If it is a comparison, its two sides are added to {@code operands}. */
    private Term condition(FunctionContext cx, Expr condition, List<Term> operands, List<Step> steps) {
        if (!(condition instanceof Expr.Binary test) || !test.operator().compares()) {
            return expressions.as(cx, condition, Primitive.BOOL);
        }
        Term left;
        Term right;
        if (TargetTyping.takesTypeFrom(cx.scope(), test.left(), test.right())) {
            right = expressions.value(cx, test.right(), null);
            left = expressions.value(cx, test.left(), right.type());
        } else {
            left = expressions.value(cx, test.left(), null);
            right = operators.rightOperand(cx, test.operator(), left.type(), test.right());
        }
        // Holding a reference would cost a count. If both sides only read memory, a failure reads them again instead.
        if (!left.type().holdsReferences() || !onlyReads(left) || !onlyReads(right)) {
            left = held(left, steps);
            right = held(right, steps);
        }
        Term result = operators.apply(cx, test.operator(), left, right, test.span());
        if (left.type() != Primitive.NULL || right.type() != Primitive.NULL) {
            operands.add(printable(cx, left, right.type()));
            operands.add(printable(cx, right, left.type()));
        }
        return result;
    }

    private static boolean onlyReads(Term term) {
        return switch (term) {
            case Term.Constant _, Term.Text _, Term.Read _, Term.Convert _, Term.MakeVariant _ ->
                Walk.operands(term).stream().allMatch(Panics::onlyReads);
            default -> false;
        };
    }

    private Term printable(FunctionContext cx, Term operand, Type other) {
        return operand.type() == Primitive.NULL ? conversions.convert(cx, operand, other) : operand;
    }

    /** A literal stays as it is, since the rules of comparison look for some. */
    private static Term held(Term value, List<Step> steps) {
        if (value instanceof Term.MakeStruct made) {
            List<Term> parts = new ArrayList<>();
            made.parts().forEach(part -> parts.add(held(part, steps)));
            return new Term.MakeStruct(made.type(), parts, made.span());
        }
        boolean literal = value instanceof Term.Constant
                || value instanceof Term.Text
                || (value instanceof Term.MakeVariant variant
                        && variant.payload().isEmpty());
        return literal ? value : Local.hold(value, steps);
    }
}
