package weft.jit.check.statement;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.check.call.InPlaceChange;
import weft.jit.check.call.Invocations;
import weft.jit.check.expression.Places;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.typing.Coercions;
import weft.jit.check.typing.Types;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** Takes a tuple apart, into new variables or into places that exist. */
public final class Unpacking {

    private final ExpressionChecker expressions;
    private final Invocations invocations;
    private final Places places;
    private final Assignments assignments;
    private final Variables variables;

    public Unpacking(
            ExpressionChecker expressions,
            Invocations invocations,
            Places places,
            Assignments assignments,
            Variables variables) {
        this.expressions = expressions;
        this.invocations = invocations;
        this.places = places;
        this.assignments = assignments;
        this.variables = variables;
    }

    void declare(FunctionContext cx, Stmt.Unpack unpack) {
        Span span = unpack.span();
        try {
            if (!cx.atTopLevel()) {
                Variables.refusePrivate(unpack.annotations());
            }
            Term value = expressions.value(cx, unpack.value(), null);
            Local whole = Local.temporary(value.type(), span);
            cx.add(new Step.Declare(whole, value, span));
            declare(cx, unpack.target(), whole.read(unpack.value().span()), unpack.ofLoop());
            if (value.type().holdsReferences() && !unpack.ofLoop()) {
                // From here on, only the new variables keep the parts alive.
                whole.markReassigned();
                cx.add(new Step.Assign(new Place.OfLocal(whole), new Term.Constant(0, value.type(), span), span));
            }
        } catch (CompileError error) {
            unpack.variables().forEach(name -> variables.markErroneous(cx, name));
            throw error;
        }
    }

    private void declare(FunctionContext cx, Expr target, Term value, boolean ofLoop) {
        if (target instanceof Expr.Tuple tuple) {
            List<Term> parts = partsOf(value, tuple);
            for (int i = 0; i < parts.size(); i++) {
                declare(cx, tuple.parts().get(i), parts.get(i), ofLoop);
            }
        } else if (target instanceof Expr.Identifier(Name name) && !isIgnored(target)) {
            if (ofLoop) {
                variables.local(cx, name, Coercions.widen(value));
            } else {
                variables.define(cx, name, Coercions.widen(value));
            }
        }
    }

    private static boolean isIgnored(Expr target) {
        return target instanceof Expr.Identifier(Name name) && name.text().equals("_");
    }

    private static List<Term> partsOf(Term value, Expr.Tuple target) {
        int count = target.parts().size();
        if (Types.partsOfTuple(value.type(), count) == null) {
            boolean struct = value.type() instanceof StructType type && !type.isTuple();
            throw new CompileError(
                    target.span(),
                    "expected a tuple of " + count + " parts, found " + value.type(),
                    struct ? "read a struct's fields by name, or take it apart with match or is" : null);
        }
        List<Term> parts = new ArrayList<>();
        for (StructType.Part part : ((StructType) value.type()).parts()) {
            parts.add(Term.Part.of(value, part, value.span()));
        }
        return parts;
    }

    /** Evaluates the operands on the left, then all of the right, and only then stores, from left to right. */
    void assign(FunctionContext cx, Expr.Tuple target, Stmt.Assign assign) {
        if (assign.operator() != null) {
            throw new CompileError(target.span(), "several places can be assigned only with a plain `=`");
        }
        cx.add(cx.blocks().nested(() -> {
            InPlaceChange change = invocations.change(cx, "assigned");
            Destination destination = destination(cx, target, change);
            change.before().forEach(cx::add);
            List<Stmt.Assign> stores = new ArrayList<>();
            evaluate(cx, destination, assign.value(), stores);
            stores.forEach(store -> assignments.assign(cx, store));
        }));
    }

    /**
     * A part of the left side, with its operands evaluated.
     *
     * @param type what it takes, if that is known of all of it
     * @param parts empty unless the target is a tuple
     */
    private record Destination(Expr target, @Nullable Type type, List<Destination> parts) {}

    private Destination destination(FunctionContext cx, Expr target, InPlaceChange change) {
        if (isIgnored(target)) {
            return new Destination(target, null, List.of());
        }
        if (target instanceof Expr.Tuple tuple && !tuple.parts().isEmpty()) {
            List<Destination> parts = new ArrayList<>();
            List<Type> known = new ArrayList<>();
            for (Expr each : tuple.parts()) {
                Destination part = destination(cx, each, change);
                parts.add(part);
                if (part.type() != null) {
                    known.add(part.type());
                }
            }
            return new Destination(target, known.size() == parts.size() ? StructType.tuple(known) : null, parts);
        }
        if (target instanceof Expr.Index index) {
            Term container = change.container(expressions.value(cx, index.target(), null));
            Type keyType = assignments.keyType(container, index.span());
            Expr key = new Typed(Local.hold(expressions.value(cx, index.index(), keyType), change.before()));
            Expr pinned = new Expr.Index(new Typed(container), key, index.span());
            return new Destination(pinned, assignments.elementType(container, index.span()), List.of());
        }
        Term named = places.named(cx, target);
        boolean isPlace = named instanceof Term.Read || named instanceof Term.Part;
        return new Destination(new Typed(isPlace ? change.pinned(named) : named), named.type(), List.of());
    }

    private void evaluate(FunctionContext cx, Destination destination, Expr value, List<Stmt.Assign> stores) {
        List<Destination> parts = destination.parts();
        Type type = destination.type();
        if (parts.isEmpty()) {
            Term held = cx.hold(type == null ? expressions.value(cx, value, null) : expressions.as(cx, value, type));
            if (!isIgnored(destination.target())) {
                Expr target = destination.target();
                stores.add(new Stmt.Assign(target, null, new Typed(held), target.span()));
            }
            return;
        }
        List<Expr> values = new ArrayList<>();
        if (value instanceof Expr.Tuple tuple && tuple.parts().size() == parts.size()) {
            values.addAll(tuple.parts());
        } else {
            Term whole = cx.hold(expressions.value(cx, value, type));
            partsOf(whole, (Expr.Tuple) destination.target())
                    .forEach(part -> values.add(new Typed(Coercions.widen(part))));
        }
        for (int i = 0; i < parts.size(); i++) {
            evaluate(cx, parts.get(i), values.get(i), stores);
        }
    }
}
