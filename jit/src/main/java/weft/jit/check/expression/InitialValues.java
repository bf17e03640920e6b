package weft.jit.check.expression;

import org.jspecify.annotations.Nullable;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.typing.Constants;
import weft.jit.check.typing.Types;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** What a variable or a field starts as. */
public final class InitialValues {

    private final Types types;
    private final ExpressionChecker expressions;
    private final Conversions conversions;
    private final Creations creations;

    public InitialValues(Types types, ExpressionChecker expressions, Conversions conversions, Creations creations) {
        this.types = types;
        this.expressions = expressions;
        this.conversions = conversions;
        this.creations = creations;
    }

    /** Converted to the declared type, if there is one. */
    public Term initialValue(FunctionContext cx, Stmt.Variable variable) {
        Span span = variable.span();
        Expr value = variable.value();
        if (variable.type() == null) {
            if (value == null) {
                throw new CompileError(span, "`var` needs a value to take its type from");
            }
            Term term = expressions.value(cx, value, null);
            return conversions.convert(cx, term, inferred(term, value.span()));
        }
        Type type = types.valueType(variable.type(), cx.scope());
        if (variable.length() != null) {
            return fixedArray(cx, type, variable.length(), value, span);
        }
        return value == null ? new Term.Constant(0, type, span) : expressions.as(cx, value, type);
    }

    public static Type inferred(Term value, Span span) {
        if (value.type() == Primitive.NULL) {
            throw new CompileError(span, "cannot tell a type from null", "write the type out, as in Node n = null;");
        }
        return value.type();
    }

    private Term fixedArray(FunctionContext cx, Type element, Expr written, @Nullable Expr value, Span span) {
        Term length = expressions.value(cx, written, null);
        if (!(length instanceof Term.Constant)) {
            throw new CompileError(
                    written.span(), "this length must be a constant", "write var a = new " + element + "[n];");
        }
        long count = Constants.integer(length, written.span());
        if (count < 0) {
            throw new CompileError(written.span(), "an array's length cannot be negative: " + count);
        }
        if (value == null) {
            return creations.array(cx, element, new Typed(length), span);
        }
        if (!(value instanceof Expr.ArrayLiteral literal) || literal.elements().size() != count) {
            throw new CompileError(value.span(), "expected an array literal of length " + count);
        }
        return expressions.as(cx, value, new ArrayType(element));
    }
}
