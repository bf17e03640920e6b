package weft.jit.check.function;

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
            case Expr.Identifier(Name name) -> {
                Symbol symbol = scope.find(name);
                yield symbol == null
                        || (symbol instanceof Symbol.Function function
                                && !function.decl().typeParameters().isEmpty());
            }
            case Expr.Call call -> call.callee() instanceof Expr.Identifier(Name name) && scope.find(name) == null;
            default -> false;
        };
    }

    /**
     * Whether the second of two expressions that must agree is checked first. {@code Some(1)} gives a type, and {@code
     * None} does not.
     */
    public static boolean takesTypeFrom(Scope scope, Expr first, Expr second) {
        return needsTarget(scope, first) && !(first instanceof Expr.Call && needsTarget(scope, second));
    }
}
