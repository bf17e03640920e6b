package weft.jit.check.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import weft.jit.abi.RuntimeClass;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.PartialResult;
import weft.jit.check.pattern.Patterns;
import weft.jit.check.scope.Scope;
import weft.jit.check.typing.Coercions;
import weft.jit.check.typing.Types;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Turns {@code try value} into a test, a {@code return} of the {@code Err} or {@code None}, and a read of the payload. */
public final class EarlyReturns {
    private static final String OTHER_WAYS = "take the value out with match, is, unwrap() or or(default)";

    private final Types types;
    private final ExpressionChecker expressions;
    private final Conversions conversions;

    public EarlyReturns(Types types, ExpressionChecker expressions, Conversions conversions) {
        this.types = types;
        this.expressions = expressions;
        this.conversions = conversions;
    }

    Term check(FunctionContext cx, Expr.Try attempt) {
        Span span = attempt.span();
        Term operand = expressions.value(cx, attempt.operand(), null);
        Type type = operand.type();
        boolean optional = type.isInstanceOf(RuntimeClass.OPTION);
        if (!optional && !type.isInstanceOf(RuntimeClass.RESULT)) {
            throw new CompileError(
                    attempt.operand().span(),
                    "`try` needs a Result or an Option, found " + type,
                    "a panic is caught with `try { ... } catch (e) { ... }`");
        }
        if (cx.flow().inCleanUp()) {
            throw new CompileError(span, "`try` may return, and a deferred statement cannot", OTHER_WAYS);
        }
        if (!cx.canReturn()) {
            throw new CompileError(span, "`try` may return, and this is outside a function's body", OTHER_WAYS);
        }
        List<Step> steps = new ArrayList<>();
        Term held = Local.hold(operand, steps);
        Type result = cx.result();
        Step.Block exit;
        if (result != null) {
            exit = new Step.Block(List.of(new Step.Return(failure(cx, held, result, span), span)));
        } else {
            exit = cx.pendingReturns().add(settled -> failure(cx, held, settled, span), span);
            if (!optional) {
                cx.pendingReturns().result().learnError(Types.argumentsOf(type).getLast());
            }
        }
        EnumType.Variant success = variant(type, optional ? "Some" : "Ok");
        steps.add(new Step.If(Patterns.isVariant(held, success, span), new Step.Block(List.of()), exit));
        return Coercions.widen(new Term.Sequence(steps, new Term.Payload(held, success, 0, span), span));
    }

    /**
     * Adds a closure's {@code return} of a {@code None}, an {@code Ok} or an {@code Err}, if its result type is not known.
     * None of them gives the whole type, so the rest of the closure may be needed. Answers whether it was such a return.
     */
    public boolean returnsVariant(FunctionContext cx, Expr value, Span span) {
        if (cx.result() != null) {
            return false;
        }
        Scope scope = cx.scope();
        PartialResult known = cx.pendingReturns().result();
        boolean none =
                value instanceof Expr.Identifier(Name name) && name.text().equals("None") && scope.find(name) == null;
        if (!none && !PartialResult.isOk(scope, value) && !PartialResult.isErr(scope, value)) {
            return false;
        }
        Expr checked = none ? value : known.learn(cx, expressions, value);
        cx.setResult(known.type(types));
        cx.add(cx.pendingReturns().add(result -> expressions.as(cx, checked, result), span));
        return true;
    }

    /** What a function of this result type returns when the value that it tried has failed. */
    private Term failure(FunctionContext cx, Term tried, Type result, Span span) {
        boolean optional = tried.type().isInstanceOf(RuntimeClass.OPTION);
        if (Types.genericOf(result) != Types.genericOf(tried.type())) {
            throw new CompileError(
                    span,
                    "`try` would return " + (optional ? "None" : "an Err") + ", but this "
                            + (cx.isNamedFunction() ? "function" : "closure") + " answers "
                            + (result == Primitive.VOID ? "nothing" : result),
                    advice(tried.type(), result));
        }
        if (optional) {
            return new Term.MakeVariant(variant(result, "None"), List.of(), span);
        }
        Term error = new Term.Payload(tried, variant(tried.type(), "Err"), 0, span);
        EnumType.Variant returned = variant(result, "Err");
        Term converted = conversions.tryConvert(cx, error, returned.payload().getFirst());
        if (converted == null) {
            throw new CompileError(
                    span,
                    "`try` would return an Err of " + error.type() + ", but expected one of "
                            + returned.payload().getFirst(),
                    "convert it first, with map_err((e) => ...)");
        }
        return new Term.MakeVariant(returned, List.of(converted), span);
    }

    private static String advice(Type tried, Type result) {
        if (result.isInstanceOf(RuntimeClass.OPTION)) {
            return "ok() makes an Option of a Result";
        }
        if (result.isInstanceOf(RuntimeClass.RESULT)) {
            return "say what the error is: match (x) { Some(v) => Ok(v), None => Err(...) }";
        }
        String carrier = tried.isInstanceOf(RuntimeClass.OPTION)
                ? "Option<" + result + ">"
                : "Result<" + result + ", " + Types.argumentsOf(tried).getLast() + ">";
        return "let it answer " + carrier + ", or " + OTHER_WAYS;
    }

    private static EnumType.Variant variant(Type type, String name) {
        return Objects.requireNonNull(((EnumType) type).variant(name));
    }
}
