package weft.jit.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeFunction;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Operator;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** The rules of the prefix and binary operators. */
final class Operators {
    private static final int MOST_ENUMS = 100;

    private Operators() {}

    static Term unary(Context cx, Expr.Unary unary) {
        Expr.Prefix operator = unary.operator();
        if (operator == Expr.Prefix.ADDRESS) {
            return Places.address(cx, unary.operand(), unary.span());
        }
        Term operand = Expressions.value(cx, unary.operand(), null);
        if (operator == Expr.Prefix.NOT) {
            return Constants.unary(operator, Conversions.condition(cx, operand), unary.span());
        }
        Type type = operand.type();
        boolean negates = operator == Expr.Prefix.NEGATE;
        if (negates ? !Conversions.isNumber(type) : !Conversions.isWhole(type)) {
            throw new CompileError(unary.span(), "cannot apply " + (negates ? "-" : "~") + " to " + type);
        }
        return Constants.unary(operator, Conversions.change(operand, Conversions.arithmetic(type, type)), unary.span());
    }

    static Term chain(Context cx, Expr.Binary last) {
        Deque<Expr.Binary> links = new ArrayDeque<>();
        Expr first = last;
        while (first instanceof Expr.Binary link) {
            links.push(link);
            first = link.left();
        }
        Term left;
        if (Expressions.takesTypeFrom(cx, first, links.element().right())
                && !isLogical(links.element().operator())) {
            Expr.Binary link = links.pop();
            Term right = Expressions.value(cx, link.right(), null);
            left = apply(cx, link.operator(), Expressions.value(cx, first, right.type()), right, link.span());
        } else {
            left = Expressions.value(cx, first, null);
        }
        while (!links.isEmpty()) {
            if (isLogical(links.element().operator())) {
                left = logical(cx, left, links);
            } else {
                Expr.Binary link = links.pop();
                left = apply(cx, link.operator(), left, Expressions.value(cx, link.right(), left.type()), link.span());
            }
        }
        return left;
    }

    private static boolean isLogical(Operator operator) {
        return operator == Operator.AND || operator == Operator.OR;
    }

    /** Takes a whole run of one logical operator from the chain. */
    private static Term logical(Context cx, Term first, Deque<Expr.Binary> links) {
        Operator operator = links.element().operator();
        long decisive = operator == Operator.AND ? 0 : 1;
        Span span = first.span();
        List<Term> operands = new ArrayList<>(List.of(Conversions.condition(cx, first)));
        Flow afterFirst = cx.flow;
        while (!links.isEmpty() && links.element().operator() == operator) {
            span = links.element().span();
            Expr right = links.pop().right();
            // As with `if`, the library's code that a constant rules out need not make sense.
            if (!span.source().library()
                    || !(operands.getFirst() instanceof Term.Constant(long bits, Type _, Span _) && bits == decisive)) {
                operands.add(Expressions.condition(cx, right));
            }
        }
        cx.flow = afterFirst;
        operands.removeIf(operand -> operand instanceof Term.Constant constant && constant.bits() != decisive);
        if (operands.isEmpty()) {
            return Constants.of(decisive == 0, span);
        }
        return operands.size() == 1 || operands.getFirst() instanceof Term.Constant
                ? operands.getFirst()
                : new Term.Logical(operator == Operator.AND, operands, span);
    }

    static Term apply(Context cx, Operator operator, Term left, Term right, Span span) {
        Type a = left.type();
        Type b = right.type();
        Term result = null;
        if (Conversions.isNumber(a) && Conversions.isNumber(b)) {
            result = numbers(cx, operator, left, right, span);
        } else if (a == Primitive.STR && b == Primitive.STR) {
            result = strings(cx, operator, left, right, span);
        } else if (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL) {
            Term equal = a instanceof EnumType ? enums(cx, left, right, span) : references(cx, left, right, span);
            result = equal == null ? null : asAsked(operator, equal, span);
        }
        if (result == null) {
            String help = null;
            if (operator == Operator.ADD && (a == Primitive.STR || b == Primitive.STR)) {
                help = "f\"text {x}\" joins a str and any value";
            } else if (cx.world.isInstanceOf(a, "Option") != cx.world.isInstanceOf(b, "Option")) {
                help = "take the value out of the Option with match, unwrap() or or(default)";
            }
            throw new CompileError(span, "cannot apply " + operator.spelling() + " to " + a + " and " + b, help);
        }
        return result;
    }

    private static Term asAsked(Operator operator, Term equal, Span span) {
        return operator == Operator.EQUAL ? equal : Constants.unary(Expr.Prefix.NOT, equal, span);
    }

    private static @Nullable Term numbers(Context cx, Operator operator, Term left, Term right, Span span) {
        boolean shifts = operator == Operator.SHIFT_LEFT || operator == Operator.SHIFT_RIGHT;
        boolean bitwise = operator == Operator.BIT_AND || operator == Operator.BIT_OR || operator == Operator.BIT_XOR;
        Primitive type = Conversions.arithmetic(left.type(), right.type());
        if (type == Primitive.F64 && (shifts || bitwise)) {
            return null;
        }
        if (shifts) {
            type = Conversions.arithmetic(left.type(), left.type());
        } else if (bitwise && left.type() == Primitive.BOOL && right.type() == Primitive.BOOL) {
            type = Primitive.BOOL;
        }
        Term a = Conversions.change(left, type);
        Term b = Conversions.change(right, type);
        return type == Primitive.F64 && operator == Operator.REMAINDER
                ? Calls.library(cx, RuntimeFunction.FLOAT_REMAINDER, span, a, b)
                : Constants.binary(operator, a, b, span);
    }

    private static @Nullable Term strings(Context cx, Operator operator, Term left, Term right, Span span) {
        if (operator == Operator.ADD) {
            return left instanceof Term.Text a && right instanceof Term.Text b
                    ? new Term.Text(a.value() + b.value(), span)
                    : Calls.library(cx, RuntimeFunction.CONCAT, span, left, right);
        }
        if (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL) {
            return asAsked(operator, Calls.library(cx, RuntimeFunction.STR_EQUAL, span, left, right), span);
        }
        return operator.compares()
                ? Constants.binary(
                        operator,
                        Calls.library(cx, RuntimeFunction.STR_COMPARE, span, left, right),
                        Constants.of(0, span),
                        span)
                : null;
    }

    private static @Nullable Term enums(Context cx, Term left, Term right, Span span) {
        if (!left.type().equals(right.type())) {
            return null;
        }
        if (!left.type().counted()) {
            return Constants.binary(Operator.EQUAL, left, right, span);
        }
        if (right instanceof Term.MakeVariant variant && variant.payload().isEmpty()) {
            return new Term.IsVariant(left, variant.variant(), span);
        }
        return Calls.library(
                cx,
                RuntimeFunction.ENUM_EQUAL,
                span,
                Conversions.change(left, Primitive.UPTR),
                Conversions.change(right, Primitive.UPTR),
                Constants.of(hasFloats(left.type(), new HashSet<>()), span));
    }

    /** Whether comparing two values may compare floats. Generic enums can unfold for ever, and then count as yes. */
    private static boolean hasFloats(Type type, Set<Type> seen) {
        if (!(type instanceof EnumType choice) || !seen.add(type)) {
            return type == Primitive.F64;
        }
        return seen.size() > MOST_ENUMS
                || choice.variants().stream()
                        .flatMap(variant -> variant.payload().stream())
                        .anyMatch(part -> hasFloats(part, seen));
    }

    private static @Nullable Term references(Context cx, Term left, Term right, Span span) {
        boolean related = right.type() instanceof ClassType other && Conversions.mayBe(left.type(), other);
        if (related) {
            return Constants.binary(Operator.EQUAL, left, right, span);
        }
        if (!comparesByIdentity(left.type(), right.type()) && !comparesByIdentity(right.type(), left.type())) {
            return null;
        }
        Term b = Conversions.tryConvert(cx, right, left.type());
        Term a = b != null ? left : Conversions.tryConvert(cx, left, right.type());
        return a == null ? null : Constants.binary(Operator.EQUAL, a, b != null ? b : right, span);
    }

    /** An array converts to an address, but is not to be compared with one. */
    private static boolean comparesByIdentity(Type type, Type other) {
        return Conversions.isReference(type) && !(type.counted() && other == Primitive.UPTR);
    }
}
