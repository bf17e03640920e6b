package weft.jit.check.expression;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.Flow;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.PartialResult;
import weft.jit.check.function.TargetTyping;
import weft.jit.check.scope.Scope;
import weft.jit.check.typing.TypeRelations;
import weft.jit.check.typing.Types;
import weft.jit.source.CompileError;
import weft.jit.source.Feature;
import weft.jit.syntax.ast.Expr;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** The rules of {@code ?:}, and the type that the branches of a choice have in common. */
public final class Branches {

    private final Types types;
    private final ExpressionChecker expressions;
    private final Conversions conversions;

    public Branches(Types types, ExpressionChecker expressions, Conversions conversions) {
        this.types = types;
        this.expressions = expressions;
        this.conversions = conversions;
    }

    Term conditional(FunctionContext cx, Expr.Conditional choice, @Nullable Type wanted) {
        Term condition = Conversions.condition(expressions.value(cx, choice.condition(), null));
        if (condition instanceof Term.Constant constant
                && choice.span().source().has(Feature.STATIC_IF)) {
            return expressions.check(cx, constant.bits() != 0 ? choice.then() : choice.otherwise(), wanted);
        }
        List<Expr> written = new ArrayList<>(List.of(choice.then(), choice.otherwise()));
        Type hint = wanted != null ? wanted : jointResult(cx, written, List.of(cx.scope(), cx.scope()));
        boolean swapped = hint == null && TargetTyping.takesTypeFrom(cx.scope(), choice.then(), choice.otherwise());
        Flow before = cx.flow().current();
        Term first = expressions.check(cx, written.get(swapped ? 1 : 0), hint);
        Flow afterFirst = cx.flow().current();
        cx.flow().restore(before);
        Term second = expressions.check(cx, written.get(swapped ? 0 : 1), hint == null ? first.type() : hint);
        cx.flow().merge(afterFirst);
        Term then = swapped ? second : first;
        Term otherwise = swapped ? first : second;

        Type type = commonType(cx, List.of(then, otherwise), wanted);
        if (type == null) {
            throw new CompileError(
                    choice.span(),
                    "the two branches have different types: " + then.type() + " and " + otherwise.type());
        }
        then = branch(cx, then, type);
        otherwise = branch(cx, otherwise, type);
        if (condition instanceof Term.Constant constant
                && then instanceof Term.Constant
                && otherwise instanceof Term.Constant) {
            return constant.bits() != 0 ? then : otherwise;
        }
        return new Term.Conditional(condition, then, otherwise, type, choice.span());
    }

    /**
     * The {@code Result} type that an {@code Ok} and an {@code Err} among the branches give between them, if there are
     * both. Those two are replaced by what {@link PartialResult#learn} makes of them.
     */
    @Nullable
    Type jointResult(FunctionContext cx, List<Expr> branches, List<Scope> scopes) {
        int ok = -1;
        int err = -1;
        for (int i = branches.size() - 1; i >= 0; i--) {
            ok = PartialResult.isOk(scopes.get(i), branches.get(i)) ? i : ok;
            err = PartialResult.isErr(scopes.get(i), branches.get(i)) ? i : err;
        }
        if (ok < 0 || err < 0) {
            return null;
        }
        Scope outer = cx.scope();
        Flow before = cx.flow().current();
        PartialResult result = new PartialResult();
        try {
            for (int i : List.of(ok, err)) {
                cx.setScope(scopes.get(i));
                branches.set(i, result.learn(cx, expressions, branches.get(i)));
                cx.flow().restore(before);
            }
        } finally {
            cx.setScope(outer);
        }
        return result.type(types);
    }

    /** The type of a choice among these values, or null if they have none in common. */
    @Nullable
    Type commonType(FunctionContext cx, List<Term> branches, @Nullable Type wanted) {
        List<Term> values = new ArrayList<>(branches);
        values.removeIf(Branches::neverReturns);
        if (values.isEmpty()) {
            return branches.getLast().type();
        }
        if (values.size() > 1
                && wanted != null
                && !TypeRelations.isNumber(wanted)
                && values.stream().allMatch(value -> conversions.tryConvert(cx, value, wanted) != null)) {
            return wanted;
        }
        Type common = values.getFirst().type();
        for (int i = 1; i < values.size() && common != null; i++) {
            common = types.common(common, values.get(i).type());
        }
        return common;
    }

    Term branch(FunctionContext cx, Term term, Type type) {
        return neverReturns(term) && type != Primitive.VOID
                ? new Term.Sequence(
                        List.of(new Step.Evaluate(term)), new Term.Constant(0, type, term.span()), term.span())
                : conversions.convert(cx, term, type);
    }

    public static boolean neverReturns(Term term) {
        return term instanceof Term.Call call && call.routine().is(Routine.Trait.NORETURN);
    }
}
