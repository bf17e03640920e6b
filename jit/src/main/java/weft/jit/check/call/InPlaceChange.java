package weft.jit.check.call;

import java.util.ArrayList;
import java.util.List;
import weft.jit.abi.RuntimeClass;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.Indexings;
import weft.jit.check.typing.Methods;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.StructType;

/**
 * One change of a value where it is kept. It finds the place behind a term that reads the value, and gathers the steps
 * that must go before and after the change.
 *
 * <p>An element of a {@code List} or a {@code Map} is changed in the array that holds it. One of any other collection
 * is read with {@code at}, changed in a temporary, and written back with {@code put}.
 */
public final class InPlaceChange {
    private final Methods methods;
    private final Invocations invocations;
    private final FunctionContext cx;

    /** What is done to the value, as in "cannot be assigned". */
    private final String use;

    private final List<Step> before = new ArrayList<>();
    private final List<Step> after = new ArrayList<>();
    private boolean lends;

    InPlaceChange(Methods methods, Invocations invocations, FunctionContext cx, String use) {
        this.methods = methods;
        this.invocations = invocations;
        this.cx = cx;
        this.use = use;
    }

    /** The steps so far that go before the change. The caller may add to them. */
    public List<Step> before() {
        return before;
    }

    public List<Step> after() {
        return after;
    }

    /** Whether a term reads an element of a collection, or a part of one. */
    public boolean isInCollection(Term term) {
        return term instanceof Term.Part part
                ? isInCollection(part.operand())
                : cx.indexings().of(term) != null;
    }

    /** Evaluates the operands of a term that names a place, and answers one that names it again with no effects. */
    public Term pinned(Term term) {
        Indexings.Indexing indexing = cx.indexings().of(term);
        if (indexing != null) {
            return invocations.element(
                    cx, container(indexing.container()), new Typed(Local.hold(indexing.key(), before)), term.span());
        }
        return switch (term) {
            case Term.Read read -> new Term.Read(read.place().withOperandsHeld(before), term.span());
            case Term.Part part -> new Term.Part(pinned(part.operand()), part.part(), term.span());
            default -> {
                Local copy = Local.temporary(term.type(), term.span());
                copy.markCopy();
                before.add(new Step.Declare(copy, term, term.span()));
                yield copy.read(term.span());
            }
        };
    }

    /** The same for what is indexed. A struct may have to change with its element, so it is left where it is. */
    public Term container(Term term) {
        return term.type() instanceof StructType ? pinned(term) : Local.hold(term, before);
    }

    /** The place of a variable, a field, an element or a part of one, or else an error. */
    public Place place(Term term) {
        return find(term, false);
    }

    /** The same for a place that is lent by {@code ref}, and so stays in use while other code runs. */
    public Place lent(Term term) {
        lends = true;
        return find(term, false).inMemory();
    }

    /** The same for the receiver of a method that takes {@code ref self}, which is changed as by its fields. */
    Place receiver(Term term) {
        lends = true;
        return find(term, true).inMemory();
    }

    private Place find(Term term, boolean inParts) {
        Span span = term.span();
        if (term instanceof Term.Read(Place place, Span _)) {
            if (place.root() instanceof Place.OfLocal(Local local)) {
                requireChangeable(local, inParts || place instanceof Place.OfPart, span);
            }
            return place;
        }
        if (term instanceof Term.Part part) {
            return new Place.OfPart(find(part.operand(), true), part.part());
        }
        Indexings.Indexing indexing = cx.indexings().of(term);
        if (indexing != null && indexing.container().type().isInstanceOf(RuntimeClass.LIST)) {
            return inList(indexing, term);
        }
        if (indexing != null && inParts && indexing.container().type().isInstanceOf(RuntimeClass.MAP)) {
            return inMap(indexing, term);
        }
        if (indexing != null && inParts && methods.find(indexing.container().type(), "put") != null) {
            return writtenBack(indexing, span);
        }
        if (inParts) {
            throw ofResult(span);
        }
        String what = term.isConstant() ? "a constant" : "this";
        throw new CompileError(
                span, what + " cannot be " + use, "only a variable, a field or an element of an array or a List can");
    }

    private void requireChangeable(Local local, boolean inParts, Span span) {
        if (cx.frame().isCopy(local)) {
            throw new CompileError(span, local.name() + " is a read-only copy here, and cannot be " + use);
        }
        if (local.name().equals("self") && !local.ref()) {
            throw local.type() instanceof StructType
                    ? new CompileError(
                            span,
                            "self is a copy here, so this change would be lost",
                            "make the method take `ref self`")
                    : new CompileError(span, "self cannot be " + use);
        }
        if (inParts && local.isCopy()) {
            throw local.name().isEmpty()
                    ? ofResult(span)
                    : new CompileError(
                            span,
                            local.name() + " is a copy, so this change would be lost",
                            "change the original, as in items[i].x = 1, or take a copy of your own: var changed = "
                                    + local.name() + ";");
        }
    }

    private static CompileError ofResult(Span span) {
        return new CompileError(
                span, "this is a copy, so a change to it would be lost", "put it in a variable, and change that");
    }

    /** A list's element as one of the array that holds it now, which the place keeps alive. */
    private Place inList(Indexings.Indexing indexing, Term element) {
        List<Step> steps = new ArrayList<>();
        Span span = element.span();
        Term list = Local.hold(indexing.container(), steps);
        Term position = Local.hold(indexing.key(), steps);
        Term array = invocations.method(
                cx, list, lends ? "storage_of" : "storage_to_assign", span, List.of(new Typed(position)));
        return new Place.OfElement(new Term.Sequence(steps, array, span), position, element.type());
    }

    private Place inMap(Indexings.Indexing indexing, Term element) {
        List<Step> steps = new ArrayList<>();
        Span span = element.span();
        Term map = Local.hold(indexing.container(), steps);
        Term position =
                Local.hold(invocations.method(cx, map, "position_of", span, List.of(new Typed(indexing.key()))), steps);
        Term array = invocations.method(cx, map, "storage", span, List.of());
        return new Place.OfElement(new Term.Sequence(steps, array, span), position, element.type());
    }

    private Place writtenBack(Indexings.Indexing indexing, Span span) {
        Term container = container(indexing.container());
        Typed key = new Typed(Local.hold(indexing.key(), before));
        Term element = invocations.element(cx, container, key, span);
        Local changed = Local.temporary(element.type(), span);
        before.add(new Step.Declare(changed, element, span));
        after.add(new Step.Evaluate(
                invocations.method(cx, container, "put", span, List.of(key, new Typed(changed.read(span))))));
        return new Place.OfLocal(changed);
    }

    /** A term that makes the change, with the steps that go around it. */
    public Term around(Term change) {
        if (before.isEmpty() && after.isEmpty()) {
            return change;
        }
        List<Step> steps = new ArrayList<>(before);
        Term result = change;
        if (!after.isEmpty() && change.type() == Primitive.VOID) {
            steps.add(new Step.Evaluate(change));
            result = new Term.Constant(0, Primitive.VOID, change.span());
        } else if (!after.isEmpty()) {
            result = Local.hold(change, steps);
        }
        steps.addAll(after);
        return new Term.Sequence(steps, result, change.span());
    }
}
