package weft.jit.check.function;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.jit.check.typing.Units;
import weft.jit.source.CompileError;
import weft.jit.syntax.ast.Expr;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** How a rule checks the expressions inside its own. {@code wanted} is a hint; only {@link #as} enforces a type. */
public interface ExpressionChecker {
    /** The term may be of type {@code void}. */
    Term check(FunctionContext cx, Expr expression, @Nullable Type wanted);

    /** Checks an expression and converts it, as an assignment would. */
    Term as(FunctionContext cx, Expr expression, Type type);

    /** What a name or a dotted path stands for. Any other expression is a value. */
    Meaning meaning(FunctionContext cx, Expr expression, @Nullable Type wanted);

    /** An argument that is written with {@code ref}. */
    Term reference(FunctionContext cx, Expr.Ref ref);

    /** A closure, with as much as is known of its parameters and its result. */
    Term closure(
            FunctionContext cx,
            Expr.Lambda lambda,
            List<@Nullable Type> parameters,
            List<Boolean> refs,
            @Nullable Type result);

    default Term value(FunctionContext cx, Expr expression, @Nullable Type wanted) {
        Term term = check(cx, expression, wanted);
        if (term.type() == Primitive.VOID) {
            if (Units.comesFromArgument(term, cx.scope()) || Objects.equals(wanted, StructType.UNIT)) {
                return Units.after(term);
            }
            throw new CompileError(expression.span(), "expected a value, but this answers nothing");
        }
        return term;
    }
}
