package weft.jit.check.expression;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeClass;
import weft.jit.abi.RuntimeFunction;
import weft.jit.check.call.Invocations;
import weft.jit.check.error.Suggestions;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.Flow;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.TargetTyping;
import weft.jit.check.typing.Coercions;
import weft.jit.check.typing.Comparability;
import weft.jit.check.typing.Constants;
import weft.jit.check.typing.TypeRelations;
import weft.jit.source.CompileError;
import weft.jit.source.Feature;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Operator;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** The rules of the prefix and binary operators. */
public final class Operators {
    private static final int MOST_ENUMS = 100;

    private final ExpressionChecker expressions;
    private final Invocations invocations;
    private final Conversions conversions;
    private final Places places;
    private final OwnOperators ownOperators;
    private final Comparability comparability;
    private final DerivedOperators derived;

    public Operators(
            ExpressionChecker expressions,
            Invocations invocations,
            Conversions conversions,
            Places places,
            Comparability comparability,
            OwnOperators ownOperators) {

        this.expressions = expressions;
        this.invocations = invocations;
        this.conversions = conversions;
        this.places = places;
        this.ownOperators = ownOperators;
        this.comparability = comparability;
        this.derived = new DerivedOperators(comparability, invocations, this);
    }

    DerivedOperators derived() {
        return derived;
    }

    Term unary(FunctionContext cx, Expr.Unary unary) {
        Expr.Prefix operator = unary.operator();
        if (operator == Expr.Prefix.ADDRESS) {
            return places.address(cx, unary.operand(), unary.span());
        }
        Term operand = expressions.value(cx, unary.operand(), null);
        if (operator == Expr.Prefix.NOT) {
            return Constants.unary(operator, Conversions.condition(operand), unary.span());
        }
        Type type = operand.type();
        boolean negates = operator == Expr.Prefix.NEGATE;
        Term negated = negates ? ownOperators.negate(cx, operand, unary.span()) : null;
        if (negated != null) {
            return negated;
        }
        if (negates ? !TypeRelations.isNumber(type) : !TypeRelations.isIntegral(type)) {
            throw new CompileError(unary.span(), "cannot apply " + (negates ? "-" : "~") + " to " + type);
        }
        return Constants.unary(operator, Coercions.change(operand, TypeRelations.arithmetic(type, type)), unary.span());
    }

    Term chain(FunctionContext cx, Expr.Binary last) {
        Deque<Expr.Binary> links = new ArrayDeque<>();
        Expr first = last;
        while (first instanceof Expr.Binary link) {
            // A run of `&&` is checked as an expression of its own, since it is the scope of the names that `is` binds.
            if (link.operator() == Operator.AND
                    && !links.isEmpty()
                    && links.element().operator() != Operator.AND) {
                break;
            }
            links.push(link);
            first = link.left();
        }
        Term left;
        if (TargetTyping.takesTypeFrom(cx.scope(), first, links.element().right())
                && !isLogical(links.element().operator())) {
            Expr.Binary link = links.pop();
            Term right = expressions.value(cx, link.right(), null);
            left = apply(cx, link.operator(), expressions.value(cx, first, right.type()), right, link.span());
        } else {
            left = expressions.value(cx, first, null);
        }
        while (!links.isEmpty()) {
            if (isLogical(links.element().operator())) {
                left = logical(cx, left, links);
            } else {
                Expr.Binary link = links.pop();
                left = apply(
                        cx,
                        link.operator(),
                        left,
                        rightOperand(cx, link.operator(), left.type(), link.right()),
                        link.span());
            }
        }
        return left;
    }

    /** One that has no type of its own takes that of the operator's parameter, or else that of the left operand. */
    public Term rightOperand(FunctionContext cx, Operator operator, Type left, Expr right) {
        Type own = ownOperators.rightType(left, operator, right.span());
        return expressions.value(cx, right, own != null ? own : Primitive.isInteger(left) ? widened(left) : left);
    }

    private static Type widened(Type integer) {
        return TypeRelations.arithmetic(integer, integer);
    }

    private static boolean isLogical(Operator operator) {
        return operator == Operator.AND || operator == Operator.OR;
    }

    /** Takes a whole run of one logical operator from the chain. */
    private Term logical(FunctionContext cx, Term first, Deque<Expr.Binary> links) {
        Operator operator = links.element().operator();
        long decisive = operator == Operator.AND ? 0 : 1;
        Span span = first.span();
        List<Term> operands = new ArrayList<>(List.of(Conversions.condition(first)));
        Flow afterFirst = cx.flow().current();
        while (!links.isEmpty() && links.element().operator() == operator) {
            span = links.element().span();
            Expr right = links.pop().right();
            if (!span.source().has(Feature.STATIC_IF)
                    || !(operands.getFirst() instanceof Term.Constant(long bits, Type _, Span _) && bits == decisive)) {
                operands.add(Conversions.condition(expressions.value(cx, right, null)));
            }
        }
        cx.flow().restore(afterFirst);
        operands.removeIf(operand -> operand instanceof Term.Constant constant && constant.bits() != decisive);
        if (operands.isEmpty()) {
            return Constants.of(decisive == 0, span);
        }
        return operands.size() == 1 || operands.getFirst() instanceof Term.Constant
                ? operands.getFirst()
                : new Term.Logical(operator == Operator.AND, operands, span);
    }

    public Term apply(FunctionContext cx, Operator operator, Term left, Term right, Span span) {
        Term own = ownOperators.apply(cx, operator, left, right, span);
        if (own != null) {
            return own;
        }
        Type a = left.type();
        Type b = right.type();
        Term result = null;
        if (TypeRelations.isNumber(a) && TypeRelations.isNumber(b)) {
            result = numbers(cx, operator, left, right, span);
        } else if (a == Primitive.STR && b == Primitive.STR) {
            result = strings(cx, operator, left, right, span);
        } else if (a instanceof StructType) {
            result = derived.compare(cx, operator, left, right, span);
        } else if (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL) {
            Term equal = a instanceof EnumType ? enums(cx, left, right, span) : references(cx, left, right, span);
            result = equal == null ? null : asAsked(operator, equal, span);
        }
        if (result == null) {
            String help = ownOperators.help(operator, a, b);
            if (!a.equals(b) && a.toString().equals(b.toString())) {
                help = Suggestions.DECLARED_AGAIN;
            } else if (operator == Operator.ADD && (a == Primitive.STR || b == Primitive.STR)) {
                help = "f\"text {x}\" joins a str and any value";
            } else if (a.isInstanceOf(RuntimeClass.OPTION) != b.isInstanceOf(RuntimeClass.OPTION)) {
                help = "take the value out of the Option with match, unwrap() or or(default)";
            } else if (a.isInstanceOf(RuntimeClass.RESULT) != b.isInstanceOf(RuntimeClass.RESULT)) {
                help = "take the value out of the Result with try, match, unwrap() or or(default)";
            } else if (a == Primitive.NULL || b == Primitive.NULL) {
                Type other = a == Primitive.NULL ? b : a;
                help = other instanceof StructType
                        ? "a struct or a tuple is never null; one that may be missing is an Option<" + other + ">"
                        : null;
            }
            throw new CompileError(span, "cannot apply " + operator.spelling() + " to " + a + " and " + b, help);
        }
        return result;
    }

    private static Term asAsked(Operator operator, Term equal, Span span) {
        return operator == Operator.EQUAL ? equal : Constants.unary(Expr.Prefix.NOT, equal, span);
    }

    private @Nullable Term numbers(FunctionContext cx, Operator operator, Term left, Term right, Span span) {
        boolean shifts = operator == Operator.SHIFT_LEFT || operator == Operator.SHIFT_RIGHT;
        boolean bitwise = operator == Operator.BIT_AND || operator == Operator.BIT_OR || operator == Operator.BIT_XOR;
        Primitive type = TypeRelations.arithmetic(left.type(), right.type());
        if (type == Primitive.F64 && (shifts || bitwise)) {
            return null;
        }
        if (shifts) {
            type = TypeRelations.arithmetic(left.type(), left.type());
        } else if (bitwise && left.type() == Primitive.BOOL && right.type() == Primitive.BOOL) {
            type = Primitive.BOOL;
        }
        Term a = Coercions.change(left, type);
        Term b = Coercions.change(right, type);
        return type == Primitive.F64 && operator == Operator.REMAINDER
                ? invocations.library(cx, RuntimeFunction.FLOAT_REMAINDER, span, a, b)
                : Constants.binary(operator, a, b, span);
    }

    private @Nullable Term strings(FunctionContext cx, Operator operator, Term left, Term right, Span span) {
        if (operator == Operator.ADD) {
            return left instanceof Term.Text a && right instanceof Term.Text b
                    ? new Term.Text(a.value() + b.value(), span)
                    : invocations.library(cx, RuntimeFunction.CONCAT, span, left, right);
        }
        if (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL) {
            return asAsked(operator, invocations.library(cx, RuntimeFunction.STR_EQUAL, span, left, right), span);
        }
        return operator.compares()
                ? Constants.binary(
                        operator,
                        invocations.library(cx, RuntimeFunction.STR_COMPARE, span, left, right),
                        Constants.of(0, span),
                        span)
                : null;
    }

    private @Nullable Term enums(FunctionContext cx, Term left, Term right, Span span) {
        if (!left.type().equals(right.type())) {
            return null;
        }
        if (!((EnumType) left.type()).hasPayloads()) {
            return Constants.binary(Operator.EQUAL, left, right, span);
        }
        if (right instanceof Term.MakeVariant variant && variant.payload().isEmpty()) {
            return new Term.IsVariant(left, variant.variant(), span);
        }
        if (comparability.comparesByParts(left.type())) {
            return invocations.library(cx, RuntimeFunction.VARIANTS_EQUAL, span, left, right);
        }
        return invocations.library(
                cx,
                RuntimeFunction.ENUM_EQUAL,
                span,
                Coercions.change(left, Primitive.UPTR),
                Coercions.change(right, Primitive.UPTR),
                Constants.of(hasFloats(left.type(), new HashSet<>()), span));
    }

    /** Whether comparing two values may compare floats. A generic enum can expand without end, which counts as yes. */
    private static boolean hasFloats(Type type, Set<Type> seen) {
        if (!(type instanceof EnumType choice) || !seen.add(type)) {
            return type == Primitive.F64;
        }
        return seen.size() > MOST_ENUMS
                || choice.variants().stream()
                        .flatMap(variant -> variant.payload().stream())
                        .anyMatch(part -> hasFloats(part, seen));
    }

    private @Nullable Term references(FunctionContext cx, Term left, Term right, Span span) {
        boolean related = right.type() instanceof ClassType other && TypeRelations.mayOverlap(left.type(), other);
        if (related) {
            return Constants.binary(Operator.EQUAL, left, right, span);
        }
        if (!comparesByIdentity(left.type(), right.type()) && !comparesByIdentity(right.type(), left.type())) {
            return null;
        }
        Term b = conversions.tryConvert(cx, right, left.type());
        Term a = b != null ? left : conversions.tryConvert(cx, left, right.type());
        return a == null ? null : Constants.binary(Operator.EQUAL, a, b != null ? b : right, span);
    }

    /** An array converts to an address, but is not to be compared with one. */
    private static boolean comparesByIdentity(Type type, Type other) {
        return TypeRelations.isReference(type) && !(type.counted() && other == Primitive.UPTR);
    }
}
