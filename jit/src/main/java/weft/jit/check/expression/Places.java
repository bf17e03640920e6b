package weft.jit.check.expression;

import weft.jit.check.call.CallTargets;
import weft.jit.check.call.InPlaceChange;
import weft.jit.check.call.Invocations;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.Meaning;
import weft.jit.check.routine.Routines;
import weft.jit.check.typing.Coercions;
import weft.jit.check.typing.Methods;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Feature;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.tree.Place;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** Indexing, {@code ref} and {@code &}: the expressions that need to know where a value is kept. */
public final class Places {

    private final Methods methods;

    private final ExpressionChecker expressions;
    private final CallTargets callTargets;
    private final Invocations invocations;
    private final Names names;

    public Places(
            Methods methods,
            ExpressionChecker expressions,
            CallTargets callTargets,
            Invocations invocations,
            Names names) {
        this.methods = methods;

        this.expressions = expressions;
        this.callTargets = callTargets;
        this.invocations = invocations;
        this.names = names;
    }

    public Term index(FunctionContext cx, Term target, Expr index, Span span) {
        if (target.type() instanceof ArrayType(Type element)) {
            return new Term.Read(new Place.OfElement(target, position(cx, index), element), span);
        }
        requireIndexer(target, "at", span);
        return invocations.element(cx, target, index, span);
    }

    private Term position(FunctionContext cx, Expr index) {
        Term position = expressions.value(cx, index, null);
        if (!Primitive.isInteger(position.type())) {
            throw new CompileError(index.span(), "an index must be an integer, found " + position.type());
        }
        return Coercions.change(position, Primitive.I64);
    }

    public void requireIndexer(Term target, String method, Span span) {
        if (methods.find(target.type(), method) == null) {
            boolean reads = method.equals("at");
            String help =
                    switch (target.type()) {
                        case ClassType object when !object.library() -> "give the class a method " + method;
                        case StructType struct ->
                            struct.isTuple()
                                    ? "a tuple's parts are t.0, t.1 and so on"
                                    : "give the struct a method " + method;
                        default -> null;
                    };
            throw new CompileError(
                    span,
                    reads
                            ? target.type() + " cannot be indexed"
                            : "the elements of " + target.type() + " cannot be assigned",
                    help);
        }
    }

    /** What an expression that is to be changed stands for. A narrow integer keeps its type. */
    public Term named(FunctionContext cx, Expr expression) {
        return expression instanceof Expr.Index index
                ? index(cx, expressions.value(cx, index.target(), null), index.index(), index.span())
                : names.value(cx, expressions.meaning(cx, expression, null), null, expression.span());
    }

    /** The place that a term reads, for a use that needs its address. */
    private Place lent(FunctionContext cx, Term term, String use) {
        InPlaceChange change = invocations.change(cx, use);
        Place place = change.lent(term);
        if (!change.after().isEmpty()) {
            throw new CompileError(
                    term.span(),
                    "this cannot be " + use,
                    "only a variable, a field or an element of an array or a List can");
        }
        return place;
    }

    Term reference(FunctionContext cx, Expr.Ref ref) {
        return new Term.Reference(lent(cx, named(cx, ref.target()), "passed by ref"), ref.span());
    }

    Term address(FunctionContext cx, Expr operand, Span span) {
        Expr target = operand;
        if (!(operand instanceof Expr.Index)) {
            Meaning meaning = expressions.meaning(cx, operand, null);
            if (meaning instanceof Meaning.Callable callable && callable.receiver() == null) {
                Routine callback = callTargets.routine(cx, callable.function(), callable.typeArguments(), span);
                Routines.refuseStructsForC(callback, span);
                return new Term.Entry(callback, true, span);
            }
            target = new Typed(names.value(cx, meaning, null, operand.span()));
        }
        Term named = named(cx, target);
        if (invocations.change(cx, "given an address").isInCollection(named)) {
            throw new CompileError(
                    operand.span(),
                    "this cannot be given an address",
                    "only a variable, a field or an element of an array can");
        }
        Place place = lent(cx, named, "given an address");
        if (place.type() instanceof StructType struct
                && struct.holdsReferences()
                && !span.source().has(Feature.RAW_CASTS)) {
            throw new CompileError(
                    span, "& needs a struct that holds no references, found " + struct, "take the address of a field");
        }
        if (place.type().counted() && !span.source().has(Feature.RAW_CASTS)) {
            throw new CompileError(
                    span,
                    "& needs a number or a function, found " + place.type(),
                    span.source().library() ? Feature.RAW_CASTS.help(span.source()) : "objects are already references");
        }
        return new Term.Address(place, span);
    }
}
