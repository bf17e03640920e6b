package weft.jit.check.expression;

import org.jspecify.annotations.Nullable;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.scope.Scope;
import weft.jit.check.typing.ConstantEvaluator;
import weft.jit.check.typing.Types;
import weft.jit.source.CompileError;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.tree.Term;

/** Checks an expression that must be a constant, apart from any function. */
public final class ConstantExpressions implements ConstantEvaluator {

    private final Types types;
    private final ExpressionChecker expressions;

    public ConstantExpressions(Types types, ExpressionChecker expressions) {
        this.types = types;
        this.expressions = expressions;
    }

    @Override
    public Term evaluate(Scope scope, Expr expression, @Nullable TypeExpr type) {
        FunctionContext cx = FunctionContext.ofExpression(scope, "constant");
        Term value = type == null
                ? expressions.value(cx, expression, null)
                : expressions.as(cx, expression, types.valueType(type, scope));
        if (value.isConstant()) {
            return value;
        }
        if (value instanceof Term.Binary division
                && division.left() instanceof Term.Constant
                && division.right() instanceof Term.Constant) {
            throw new CompileError(expression.span(), "this constant divides by zero");
        }
        throw new CompileError(expression.span(), "expected a constant", "this is known only when the program runs");
    }
}
