package weft.jit.check.expression;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeFunction;
import weft.jit.check.call.Invocations;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.typing.Comparability;
import weft.jit.check.typing.Constants;
import weft.jit.check.typing.TypeRelations;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Operator;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** Writes out the comparison or the hash of a struct, a tuple or an enum, part by part. */
final class DerivedOperators {
    /** Up to this many numbers are ordered with no branch, since a sort's or a heap's would be unpredictable. */
    private static final int MOST_WITHOUT_BRANCHES = 3;

    /** The same part of the two operands. Each may be evaluated any number of times. */
    private record Pair(Term left, Term right) {}

    private final Comparability comparability;
    private final Invocations invocations;
    private final Operators operators;

    DerivedOperators(Comparability comparability, Invocations invocations, Operators operators) {
        this.comparability = comparability;
        this.invocations = invocations;
        this.operators = operators;
    }

    /** Null unless the operator compares, and the operands are structs of one type or tuples of one length. */
    @Nullable
    Term compare(FunctionContext cx, Operator operator, Term left, Term right, Span span) {
        if (!operator.compares() || !haveSameParts(left.type(), right.type())) {
            return null;
        }
        boolean orders = operator != Operator.EQUAL && operator != Operator.NOT_EQUAL;
        Type unordered = orders ? comparability.unorderedPart(left.type()) : null;
        if (unordered != null) {
            throw new CompileError(
                    span,
                    "cannot apply " + operator.spelling() + " to " + left.type() + " and " + right.type(),
                    "it compares field by field, and " + unordered + " has no <");
        }
        List<Step> steps = new ArrayList<>();
        Pair whole = new Pair(Local.hold(left, steps), Local.hold(right, steps));
        List<Pair> pairs = new ArrayList<>();
        addParts(whole, orders ? Comparability.LESS : Comparability.EQUAL, pairs, span);
        Term result = orders ? ordered(cx, operator, pairs, span) : allEqual(cx, new ArrayList<>(), pairs, span);
        return new Term.Sequence(steps, operator == Operator.NOT_EQUAL ? not(result, span) : result, span);
    }

    private static boolean haveSameParts(Type left, Type right) {
        return left instanceof StructType a
                && right instanceof StructType b
                && (a.equals(b)
                        || (a.isTuple()
                                && b.isTuple()
                                && a.parts().size() == b.parts().size()));
    }

    /** A part that is itself a struct gives its own parts, unless it defines the operator. */
    private void addParts(Pair whole, String method, List<Pair> pairs, Span span) {
        List<StructType.Part> others = ((StructType) whole.right().type()).parts();
        for (StructType.Part part : ((StructType) whole.left().type()).parts()) {
            StructType.Part other = others.get(part.index());
            Pair pair = new Pair(Term.Part.of(whole.left(), part, span), Term.Part.of(whole.right(), other, span));
            if (haveSameParts(part.type(), other.type()) && !comparability.defines(part.type(), method)) {
                addParts(pair, method, pairs, span);
            } else {
                pairs.add(pair);
            }
        }
    }

    /** Whether {@code conditions} hold, and then the pairs are equal. */
    private Term allEqual(FunctionContext cx, List<Term> conditions, List<Pair> pairs, Span span) {
        for (Pair pair : pairs) {
            conditions.add(operators.apply(cx, Operator.EQUAL, pair.left(), pair.right(), span));
        }
        return switch (conditions.size()) {
            case 0 -> Constants.of(true, span);
            case 1 -> conditions.getFirst();
            default -> new Term.Logical(true, conditions, span);
        };
    }

    /** The first pair that differs decides. */
    private Term ordered(FunctionContext cx, Operator operator, List<Pair> pairs, Span span) {
        Operator strict =
                operator == Operator.LESS || operator == Operator.LESS_EQUAL ? Operator.LESS : Operator.GREATER;
        if (pairs.isEmpty()) {
            return Constants.of(operator != strict, span);
        }
        boolean branches = pairs.size() > MOST_WITHOUT_BRANCHES;
        for (Pair pair : pairs) {
            branches |= !TypeRelations.isNumber(pair.left().type());
        }
        Term rest = operators.apply(
                cx, operator, pairs.getLast().left(), pairs.getLast().right(), span);
        for (Pair pair : pairs.subList(0, pairs.size() - 1).reversed()) {
            Term decides = operators.apply(cx, strict, pair.left(), pair.right(), span);
            // A type's own order need not agree with its ==.
            Term ties = pair.left().type() instanceof Primitive
                    ? operators.apply(cx, Operator.EQUAL, pair.left(), pair.right(), span)
                    : not(operators.apply(cx, strict, pair.right(), pair.left(), span), span);
            rest = branches
                    ? new Term.Logical(false, List.of(decides, new Term.Logical(true, List.of(ties, rest), span)), span)
                    : Constants.binary(
                            Operator.BIT_OR, decides, Constants.binary(Operator.BIT_AND, ties, rest, span), span);
        }
        return rest;
    }

    private static Term not(Term condition, Span span) {
        return Constants.unary(Expr.Prefix.NOT, condition, span);
    }

    /** For two variables of one enum. */
    Term variantsEqual(FunctionContext cx, Term left, Term right, Span span) {
        List<Term> cases = new ArrayList<>();
        for (EnumType.Variant variant : ((EnumType) left.type()).variants()) {
            List<Term> conditions = new ArrayList<>(
                    List.of(new Term.IsVariant(left, variant, span), new Term.IsVariant(right, variant, span)));
            List<Pair> pairs = new ArrayList<>();
            for (int i = 0; i < variant.payload().size(); i++) {
                pairs.add(
                        new Pair(new Term.Payload(left, variant, i, span), new Term.Payload(right, variant, i, span)));
            }
            cases.add(allEqual(cx, conditions, pairs, span));
        }
        Term equal = cases.size() == 1 ? cases.getFirst() : new Term.Logical(false, cases, span);
        if (!mayBeUnset(left)) {
            return equal;
        }
        Term bothSet = new Term.Logical(true, List.of(isSet(left), isSet(right)), span);
        Term alike = Constants.binary(Operator.EQUAL, isSet(left), isSet(right), span);
        return new Term.Conditional(bothSet, equal, alike, Primitive.BOOL, span);
    }

    /** An enum that has no variant to start as starts as null. */
    private static boolean mayBeUnset(Term value) {
        return ((EnumType) value.type()).nullVariant() == null;
    }

    private static Term isSet(Term value) {
        return new Term.Convert(value, Primitive.BOOL, value.span());
    }

    /** For a variable that holds a struct, or an enum. */
    Term hash(FunctionContext cx, Term value, Span span) {
        Term hash = new Term.Constant(0, Primitive.U64, span);
        if (value.type() instanceof StructType struct) {
            for (StructType.Part part : struct.parts()) {
                hash = invocations.library(cx, RuntimeFunction.HASH_NEXT, span, hash, Term.Part.of(value, part, span));
            }
            return hash;
        }
        for (EnumType.Variant variant : ((EnumType) value.type()).variants()) {
            Term own = new Term.Constant(variant.index(), Primitive.U64, span);
            for (int i = 0; i < variant.payload().size(); i++) {
                own = invocations.library(
                        cx, RuntimeFunction.HASH_NEXT, span, own, new Term.Payload(value, variant, i, span));
            }
            hash = new Term.Conditional(new Term.IsVariant(value, variant, span), own, hash, Primitive.U64, span);
        }
        Term zero = new Term.Constant(0, Primitive.U64, span);
        return mayBeUnset(value) ? new Term.Conditional(isSet(value), hash, zero, Primitive.U64, span) : hash;
    }
}
