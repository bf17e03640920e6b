package weft.jit.check.function;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeClass;
import weft.jit.check.scope.Scope;
import weft.jit.check.typing.Types;
import weft.jit.check.typing.Units;
import weft.jit.hooks.Typed;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/**
 * What is known of a {@code Result} type that is written nowhere. Neither {@code Ok(1)} nor {@code Err("why")} has a type
 * alone, but the branches of a choice or the returns of a closure may have one between them.
 */
public final class PartialResult {
    private @Nullable Type value;
    private @Nullable Type error;

    /** Whether an expression is {@code Ok(x)}, with no enum's name before it. */
    public static boolean isOk(Scope scope, Expr expression) {
        return isVariant(scope, expression, "Ok");
    }

    public static boolean isErr(Scope scope, Expr expression) {
        return isVariant(scope, expression, "Err");
    }

    private static boolean isVariant(Scope scope, Expr expression, String variant) {
        return expression instanceof Expr.Call(Expr.Identifier(Name name), List<Expr> arguments, Span _)
                && name.text().equals(variant)
                && arguments.size() == 1
                && scope.find(name) == null;
    }

    /** Checks the payload of an {@code Ok} or an {@code Err}, and returns the variant with that payload {@link Typed}. */
    public Expr learn(FunctionContext cx, ExpressionChecker expressions, Expr variant) {
        Expr.Call call = (Expr.Call) variant;
        boolean ok = isOk(cx.scope(), call);
        Term payload = expressions.check(cx, call.arguments().getFirst(), ok ? value : error);
        if (payload.type() == Primitive.NULL) {
            return variant;
        }
        if (!ok) {
            learnError(payload.type());
        } else if (value == null) {
            value = Units.argument(payload.type());
        }
        return new Expr.Call(call.callee(), List.of(new Typed(payload)), call.span());
    }

    /** The first type that is learnt stays. */
    public void learnError(Type type) {
        error = error == null ? Units.argument(type) : error;
    }

    public @Nullable Type error() {
        return error;
    }

    /** Null until both halves are known. */
    public @Nullable Type type(Types types) {
        return value == null || error == null ? null : types.libraryType(RuntimeClass.RESULT, List.of(value, error));
    }
}
