package weft.jit.check.typing;

import org.jspecify.annotations.Nullable;
import weft.jit.check.scope.Scope;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.tree.Term;

/** Works out a constant expression. Types need it for lengths and {@code const} arguments, and expressions need types. */
public interface ConstantEvaluator {
    /** A {@link Term.Constant} or a {@link Term.Text}, converted to {@code type} if one is written. */
    Term evaluate(Scope scope, Expr expression, @Nullable TypeExpr type);

    default long integer(Scope scope, Expr expression) {
        return Constants.integer(evaluate(scope, expression, null), expression.span());
    }
}
