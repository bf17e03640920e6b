package weft.jit.check.expression;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.check.call.EvaluationOrder;
import weft.jit.check.call.Invocations;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.routine.Routines;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.Coercions;
import weft.jit.check.typing.Constants;
import weft.jit.check.typing.Methods;
import weft.jit.check.typing.TypeDefinition;
import weft.jit.check.typing.TypeRelations;
import weft.jit.hooks.Typed;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Operator;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.DeclaredType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Calls the operators that a class, a struct or an enum defines, and writes out those that follow from them. */
public final class OwnOperators {

    private final Methods methods;
    private final Routines routines;
    private final Invocations invocations;

    public OwnOperators(Methods methods, Routines routines, Invocations invocations) {
        this.methods = methods;
        this.routines = routines;
        this.invocations = invocations;
    }

    private Symbol.@Nullable Function find(Type type, Operator operator) {
        Operator source = type instanceof DeclaredType ? operator.definedBy() : null;
        return source == null ? null : methods.find(type, source.method());
    }

    /** The type that a type's own operator wants on its right, if that is known before the operand is checked. */
    @Nullable
    Type rightType(Type left, Operator operator, Span span) {
        Symbol.Function method = find(left, operator);
        if (method == null
                || isMirrored(operator)
                || !method.decl().typeParameters().isEmpty()) {
            return null;
        }
        return routines.instance(method, List.of(), span)
                .type()
                .parameters()
                .getLast()
                .type();
    }

    /** {@code a > b} is {@code b < a}, and {@code a <= b} is its opposite. */
    private static boolean isMirrored(Operator operator) {
        return operator == Operator.GREATER || operator == Operator.LESS_EQUAL;
    }

    /** Null if the operand's type does not define it. */
    @Nullable
    Term negate(FunctionContext cx, Term operand, Span span) {
        return operand.type() instanceof DeclaredType && methods.find(operand.type(), Operator.NEGATION_METHOD) != null
                ? Coercions.widen(invocations.method(cx, operand, Operator.NEGATION_METHOD, span, List.of()))
                : null;
    }

    /** Null if no method serves. */
    @Nullable
    Term apply(FunctionContext cx, Operator operator, Term left, Term right, Span span) {
        if (find((isMirrored(operator) ? right : left).type(), operator) == null) {
            return null;
        }
        return switch (operator) {
            case EQUAL -> equal(cx, left, right, span);
            case NOT_EQUAL -> {
                Term equal = equal(cx, left, right, span);
                yield equal == null ? null : not(equal);
            }
            case GREATER -> greater(cx, left, right, span);
            case LESS_EQUAL -> not(greater(cx, left, right, span));
            case GREATER_EQUAL -> not(call(cx, Operator.LESS, left, right, span));
            default -> call(cx, operator, left, right, span);
        };
    }

    private Term call(FunctionContext cx, Operator operator, Term left, Term right, Span span) {
        return Coercions.widen(invocations.method(cx, left, operator.method(), span, List.of(new Typed(right))));
    }

    private Term greater(FunctionContext cx, Term left, Term right, Span span) {
        return EvaluationOrder.impose(
                List.of(1, 0),
                List.of(right, left),
                ready -> call(cx, Operator.LESS, ready.get(0), ready.get(1), span));
    }

    /** The method never sees a null: that equals another null, and nothing else. */
    private @Nullable Term equal(FunctionContext cx, Term left, Term right, Span span) {
        boolean zero = right instanceof Term.Constant constant && constant.bits() == 0 && right.type() == Primitive.I64;
        Type wanted = zero ? rightType(left.type(), Operator.EQUAL, span) : null;
        boolean meansNull = wanted != null && TypeRelations.isReference(wanted);
        if (right.type() == Primitive.NULL || meansNull) {
            return null;
        }
        List<Step> steps = new ArrayList<>();
        Term a = Local.hold(left, steps);
        Term b = right instanceof Term.Constant ? right : Local.hold(right, steps);
        Term result = call(cx, Operator.EQUAL, a, b, span);
        if (TypeRelations.isReference(b.type())) {
            result = new Term.Logical(true, List.of(not(isNull(b)), result), span);
        }
        if (a.type() instanceof ClassType) {
            Term bothNull = TypeRelations.isReference(b.type()) ? isNull(b) : Constants.of(false, span);
            result = new Term.Conditional(isNull(a), bothNull, result, Primitive.BOOL, span);
        }
        return new Term.Sequence(steps, result, span);
    }

    private static Term isNull(Term reference) {
        Span span = reference.span();
        return Constants.binary(Operator.EQUAL, reference, new Term.Constant(0, reference.type(), span), span);
    }

    private static Term not(Term condition) {
        return Constants.unary(Expr.Prefix.NOT, condition, condition.span());
    }

    /** What to write so that an operator applies, if the left operand's type is the program's own. */
    @Nullable
    String help(Operator operator, Type left, Type right) {
        Operator source = operator.definedBy();
        if (source == null) {
            return null;
        }
        if (isMirrored(operator) && find(left, operator) != null) {
            return "a " + operator.spelling() + " b calls b's operator<, and " + right + " has none";
        }
        TypeDefinition definition = TypeDefinition.find(left);
        if (definition == null) {
            return find(right, operator) == null
                    ? null
                    : "the operator of " + right + " takes that operand on the left";
        }
        String result = source.compares() ? "bool" : left.toString();
        return definition.generic.scope().namespace.library
                ? null
                : "give " + left + " a method: fn " + source.method() + "(self, " + right + " other) -> " + result;
    }
}
