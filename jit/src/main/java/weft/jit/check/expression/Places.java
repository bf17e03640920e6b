package weft.jit.check.expression;

import java.util.ArrayList;
import java.util.List;
import weft.jit.abi.RuntimeClass;
import weft.jit.check.call.CallTargets;
import weft.jit.check.call.Invocations;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.Meaning;
import weft.jit.check.typing.Coercions;
import weft.jit.check.typing.Methods;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Feature;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.Global;
import weft.jit.types.Primitive;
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
        return invocations.method(cx, target, "at", span, List.of(index));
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
            String help = target.type() instanceof ClassType object && !object.library()
                    ? "give the class a method " + method
                    : null;
            throw new CompileError(
                    span,
                    reads
                            ? target.type() + " cannot be indexed"
                            : "the elements of " + target.type() + " cannot be assigned",
                    help);
        }
    }

    /** The place that an expression names, for a use that may change it. */
    public Place place(FunctionContext cx, Expr expression, String use) {
        Term term = expression instanceof Expr.Index index
                ? index(cx, expressions.value(cx, index.target(), null), index.index(), index.span())
                : names.value(cx, expressions.meaning(cx, expression, null), null, expression.span());
        if (!(term instanceof Term.Read(Place place, Span _))) {
            String what = term instanceof Term.Constant || term instanceof Term.Text ? "a constant" : "this";
            throw new CompileError(
                    expression.span(),
                    what + " cannot be " + use,
                    "only a variable, a field or an element of an array or a List can");
        }
        if (place instanceof Place.OfLocal(Local local)) {
            if (cx.frame().isCopy(local)) {
                throw new CompileError(
                        expression.span(), local.name() + " is a read-only copy here, and cannot be " + use);
            }
            if (local.name().equals("self")) {
                throw new CompileError(expression.span(), "self cannot be " + use);
            }
        }
        return place;
    }

    Term reference(FunctionContext cx, Expr.Ref ref) {
        Expr target = ref.target();
        if (target instanceof Expr.Index index) {
            Term container = expressions.value(cx, index.target(), null);
            target = container.type().isInstanceOf(RuntimeClass.LIST)
                    ? storedElement(cx, container, index)
                    : new Expr.Index(new Typed(container), index.index(), index.span());
        }
        return new Term.Reference(inMemory(place(cx, target, "passed by ref")), ref.span());
    }

    /** A list's element as one of the array that holds it now, which the reference keeps alive. */
    private Expr storedElement(FunctionContext cx, Term list, Expr.Index index) {
        List<Step> steps = new ArrayList<>();
        Term held = Local.hold(list, steps);
        Expr position = new Typed(Local.hold(position(cx, index.index()), steps));
        Term array = invocations.method(cx, held, "storage_of", index.span(), List.of(position));
        return new Expr.Index(new Typed(new Term.Sequence(steps, array, index.span())), position, index.span());
    }

    Term address(FunctionContext cx, Expr operand, Span span) {
        Expr target = operand;
        if (!(operand instanceof Expr.Index)) {
            Meaning meaning = expressions.meaning(cx, operand, null);
            if (meaning instanceof Meaning.Callable callable && callable.receiver() == null) {
                return new Term.Entry(
                        callTargets.routine(cx, callable.function(), callable.typeArguments(), span), true, span);
            }
            target = new Typed(names.value(cx, meaning, null, operand.span()));
        }
        Place place = place(cx, target, "given an address");
        if (place.type().counted() && !span.source().has(Feature.RAW_CASTS)) {
            throw new CompileError(
                    span,
                    "& needs a number or a function, found " + place.type(),
                    span.source().library() ? Feature.RAW_CASTS.help(span.source()) : "objects are already references");
        }
        return new Term.Address(inMemory(place), span);
    }

    /** Keeps a variable in memory. */
    public static Place inMemory(Place place) {
        if (place instanceof Place.OfLocal(Local local)) {
            local.markAddressed();
        } else if (place instanceof Place.OfGlobal(Global global)) {
            global.requireCell();
            global.markReassigned();
        }
        return place;
    }
}
