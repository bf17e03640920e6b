package weft.jit.check.function;

import org.jspecify.annotations.Nullable;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;

/** Which expressions take their type from where they are used, and so must be checked after their neighbours. */
public final class TargetTyping {

    private TargetTyping() {}

    /** Whether an expression's type comes from where it is used. */
    public static boolean needsTarget(Scope scope, Expr expression) {
        return switch (expression) {
            case Expr.Lambda _, Expr.Null _ -> true;
            case Expr.ArrayLiteral literal -> literal.elements().isEmpty();
            case Expr.Tuple tuple -> tuple.parts().stream().anyMatch(part -> needsTarget(scope, part));
            case Expr.Identifier(Name name) -> {
                Symbol symbol = scope.find(name);
                yield isNoValue(symbol)
                        || (symbol instanceof Symbol.Function function
                                && !function.decl().typeParameters().isEmpty());
            }
            case Expr.Call call -> call.callee() instanceof Expr.Identifier(Name name) && isNoValue(scope.find(name));
            default -> false;
        };
    }

    /** A variant may have the name of one of the library's types, such as {@code Failure}. */
    private static boolean isNoValue(@Nullable Symbol symbol) {
        return symbol == null
                || (symbol instanceof Symbol.Generic type && type.scope().namespace.library && !type.isStruct());
    }

    /** Whether an expression that {@link #needsTarget} may yet have a type without one, as {@code Some(1)} has. */
    public static boolean mayStandAlone(Scope scope, Expr expression) {
        return expression instanceof Expr.Tuple tuple
                ? tuple.parts().stream().allMatch(part -> !needsTarget(scope, part) || mayStandAlone(scope, part))
                : expression instanceof Expr.Lambda || expression instanceof Expr.Call;
    }

    /**
     * Whether the second of two expressions that must agree is checked first. {@code Some(1)} gives a type, and {@code
     * None} does not.
     */
    public static boolean takesTypeFrom(Scope scope, Expr first, Expr second) {
        boolean givesType = !(first instanceof Expr.Lambda) && mayStandAlone(scope, first);
        return needsTarget(scope, first) && !(givesType && needsTarget(scope, second));
    }
}
