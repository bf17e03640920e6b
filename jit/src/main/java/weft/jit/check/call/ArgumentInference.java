package weft.jit.check.call;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.Meaning;
import weft.jit.check.function.PartialResult;
import weft.jit.check.function.TargetTyping;
import weft.jit.check.scope.Scope;
import weft.jit.check.typing.Inference;
import weft.jit.hooks.Typed;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Checks as many of a call's arguments as it takes to infer its type arguments. */
public final class ArgumentInference {

    private final ExpressionChecker expressions;
    private final ArgumentMatcher argumentMatcher;

    public ArgumentInference(ExpressionChecker expressions, ArgumentMatcher argumentMatcher) {
        this.expressions = expressions;
        this.argumentMatcher = argumentMatcher;
    }

    /** Returns all the arguments, those that it has checked as {@link Typed}. */
    public Arguments learn(FunctionContext cx, Inference inference, List<TypeExpr> slots, Arguments arguments) {
        Arguments result = arguments;
        List<Integer> later = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            TypeExpr slot = slots.get(arguments.parameter(i));
            if (inference.isOpen(slot)) {
                if (TargetTyping.needsTarget(cx.scope(), arguments.value(i))) {
                    later.add(i);
                } else {
                    result = result.with(
                            i, inference.learn(slot, argumentMatcher.withoutTarget(cx, arguments.value(i))));
                }
            }
        }
        // A closure's parameters may get their types from an earlier closure's result, wherever that is written.
        if (arguments.hasNames()) {
            later.sort(Comparator.comparing(arguments::parameter));
        }
        for (int i : later) {
            TypeExpr slot = slots.get(arguments.parameter(i));
            if (slot instanceof TypeExpr.Function function
                    && etaExpand(arguments.value(i), function) instanceof Expr.Lambda lambda) {
                List<@Nullable Type> taken = new ArrayList<>();
                function.parameters().forEach(each -> taken.add(inference.settle(each.type())));
                Type answer = function.result() == null ? Primitive.VOID : inference.resolve(function.result());
                List<Boolean> refs =
                        function.parameters().stream().map(TypeExpr.Slot::ref).toList();
                result = result.with(i, inference.learn(slot, expressions.closure(cx, lambda, taken, refs, answer)));
            } else if ((hasNoType(cx.scope(), arguments.value(i))
                            ? inference.settleFromTarget(slot)
                            : inference.settle(slot))
                    == null) {
                result = result.with(i, inference.learn(slot, argumentMatcher.withoutTarget(cx, arguments.value(i))));
            }
        }
        return result;
    }

    /** Whether an argument that needs a target cannot be checked without one, as {@code None} and {@code Ok(1)} cannot. */
    private static boolean hasNoType(Scope scope, Expr argument) {
        return PartialResult.isOk(scope, argument)
                || PartialResult.isErr(scope, argument)
                || !(argument instanceof Expr.Null || TargetTyping.mayStandAlone(scope, argument));
    }

    /** Checks the first parameter's argument. A narrow integer keeps its type, where reading it would give an i64. */
    Arguments withDeclaredWidth(FunctionContext cx, Arguments arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            Expr written = arguments.value(i);
            if (arguments.parameter(i) != 0 || written instanceof Expr.Cast || written instanceof Expr.Ref) {
                continue;
            }
            Term term = expressions.meaning(cx, written, null) instanceof Meaning.Value(Term value)
                            && value.type() != Primitive.VOID
                    ? value
                    : expressions.value(cx, written, null);
            boolean isRead = written instanceof Expr.Call || written instanceof Expr.Index;
            return arguments.with(
                    i, new Typed(isRead && term instanceof Term.Convert widened ? widened.operand() : term));
        }
        return arguments;
    }

    /**
     * Turns a generic function or a variant into a closure that calls it, so that the closure's parameters give its
     * type arguments.
     */
    private static Expr etaExpand(Expr argument, TypeExpr.Function slot) {
        if (!(argument instanceof Expr.Identifier)) {
            return argument;
        }
        Span span = argument.span();
        List<Expr.LambdaParameter> parameters = new ArrayList<>();
        List<Expr> passed = new ArrayList<>();
        for (TypeExpr.Slot parameter : slot.parameters()) {
            Name name = Name.generate("argument", parameters.size(), span);
            parameters.add(new Expr.LambdaParameter(parameter.ref(), null, name));
            passed.add(parameter.ref() ? new Expr.Ref(new Expr.Identifier(name), span) : new Expr.Identifier(name));
        }
        return new Expr.Lambda(
                parameters, new Stmt.Expression(new Expr.Call(argument, passed, span), false, span), span);
    }

    public static List<TypeExpr> slots(Decl.Function decl) {
        List<TypeExpr> slots = new ArrayList<>();
        for (Decl.Parameter parameter : decl.parameters()) {
            slots.add(parameter.type());
        }
        return slots;
    }
}
