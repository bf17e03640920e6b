package weft.jit.escape;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.Intrinsic;
import weft.jit.escape.Referent.Kind;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.ArrayType;
import weft.jit.types.Field;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * One function's part of a {@link PointsTo} graph, for one way of calling it. It says what each step and term does to
 * the graph. No switch here has a default, so the compiler finds a new kind of step or term that is missing.
 */
final class CallFrame {
    /**
     * The calling context that tells one frame of a function from another. It has four calls however deep the stack is,
     * so a recursion makes only finitely many frames.
     *
     * @param outermost the one that the analysed function makes
     * @param inOwnText the innermost in that function's text, which includes its closures
     * @param program the innermost that is not the library's
     */
    record CallString(Use outermost, Use inOwnText, Use program, Use innermost) {
        CallString coarsened() {
            return new CallString(outermost, inOwnText, inOwnText, inOwnText);
        }
    }

    /** A guarded field of one object. */
    record Guard(Referent owner, Field field) {}

    final Body body;
    final Referent result;
    /** Null for the analysed function. */
    final @Nullable CallString calls;
    /**
     * Each variable points to its values, except that a {@code ref} parameter points to the places that it may name.
     */
    final Map<Local, Referent> variables = new LinkedHashMap<>();

    /** For a private method that its caller called on its own {@code self}, that variable. */
    @Nullable
    Referent callersSelf;

    int pass;

    private final PointsTo graph;
    private final AbstractHeap heap;
    /** For a closure, the frame that made it. */
    private final @Nullable CallFrame outer;

    private final Map<Use, Referent> made = new HashMap<>();

    CallFrame(PointsTo graph, Body body, @Nullable CallFrame outer, @Nullable CallString calls) {
        this.graph = graph;
        this.heap = graph.heap;
        this.body = body;
        this.outer = outer;
        this.calls = calls;
        this.result = add(
                calls == null ? Kind.RESULT : Kind.VARIABLE,
                body.routine().type().result());
    }

    /** The calls that lead to whatever this frame calls at {@code use}. */
    CallString through(Use use) {
        return calls == null
                ? new CallString(use, use, use, use)
                : new CallString(
                        calls.outermost,
                        isInOwnText() ? use : calls.inOwnText,
                        use.span().source().library() ? calls.program : use,
                        use);
    }

    /** Whether its code is in the text of the analysed function. */
    boolean isInOwnText() {
        return calls == null
                || (outer != null && outer.isInOwnText() && !body.routine().is(Routine.Trait.LIBRARY));
    }

    Referent add(Kind kind, Type type) {
        return calls == null
                ? heap.add(kind, type)
                : heap.add(kind, type, calls.outermost, isInOwnText() || calls.inOwnText != calls.outermost);
    }

    /** The object or array that a term makes. */
    Referent object(Term creation) {
        return calls == null || isInOwnText() || heap.precision == Precision.FINE
                ? madeBy(creation, Kind.OBJECT)
                : graph.merged.computeIfAbsent(
                        List.of(calls.outermost, calls.inOwnText, creation.type()),
                        _ -> add(Kind.OBJECT, creation.type()));
    }

    /** The one referent that a term makes in this frame. */
    Referent madeBy(Term term, Kind kind) {
        return made.computeIfAbsent(graph.use(term), _ -> add(kind, term.type()));
    }

    Referent variable(Local local) {
        return outer != null && body.captures().contains(local)
                ? outer.variable(local)
                : variables.computeIfAbsent(local, _ -> add(Kind.VARIABLE, local.type()));
    }

    void step(Step step) {
        switch (step) {
            case Step.Block block -> block.steps().forEach(this::step);
            case Step.Declare it -> store(Set.of(variable(it.local())), it.value(), it, it.span());
            case Step.Assign it -> assign(it);
            case Step.Update it -> {
                Set<Referent> target = containers(it.place());
                heap.store(
                        Set.of(variable(it.current())),
                        heap.load(target, it.place().type()),
                        through(graph.use(it, it.span())).inOwnText);
                store(target, it.value(), it, it.span());
            }
            case Step.Evaluate it -> value(it.value());
            case Step.If it -> {
                value(it.condition());
                step(it.then());
                step(it.otherwise());
            }
            case Step.Loop it -> {
                value(it.condition());
                step(it.body());
                step(it.step());
            }
            case Step.CountedLoop it -> {
                value(it.from());
                value(it.to());
                step(it.body());
            }
            case Step.Break _, Step.Continue _ -> {}
            case Step.Return it -> {
                if (it.value() != null) {
                    store(Set.of(result), it.value(), it, it.span());
                }
            }
            case Step.CleanUp it -> {
                step(it.onExit());
                if (it.onUnwind() != it.onExit()) {
                    step(it.onUnwind());
                }
            }
            case Step.Try it -> {
                step(it.body());
                step(it.handler());
            }
        }
    }

    private void assign(Step.Assign assign) {
        store(containers(assign.place()), assign.value(), assign, assign.span());
        // The library may turn a value into a raw word. If it stores that word in a field, the value escapes.
        if (assign.place() instanceof Place.OfField
                && assign.value() instanceof Term.Call call
                && call.intrinsic() == Intrinsic.BITS) {
            store(Set.of(heap.shared), call.arguments().getFirst(), assign, assign.span());
        }
    }

    private void store(Set<Referent> containers, Term value, Step step, Span span) {
        Set<Referent> values = value(value);
        if (!values.isEmpty()) {
            heap.store(containers, value.type(), values, through(graph.use(step, span)).inOwnText);
        }
    }

    /** What a term's value may be. */
    private Set<Referent> value(Term term) {
        Set<Referent> value = evaluate(term);
        if (calls == null && !value.isEmpty()) {
            graph.use(term).valueOf(term).addAll(value);
        }
        return value;
    }

    private Set<Referent> evaluate(Term term) {
        return switch (term) {
            case Term.Constant _, Term.Text _, Term.Entry _, Term.Word _ -> Set.of();
            case Term.Unary _, Term.Logical _, Term.IsInstance _, Term.IsVariant _ -> {
                Walk.operands(term).forEach(this::value);
                yield Set.of();
            }
            case Term.Binary _ -> {
                Term left = term;
                for (; left instanceof Term.Binary link; left = link.left()) {
                    value(link.right());
                }
                value(left);
                yield Set.of();
            }
            case Term.Read it -> heap.load(containers(it.place()), it.type());
            case Term.Reference it -> {
                Set<Referent> places = containers(it.place());
                yield Escapes.canEscape(it.type()) ? places : confinedAmong(places);
            }
            case Term.Address it ->
                asWord(heap.load(containers(it.place()), it.place().type()), term);
            case Term.Convert it ->
                it.type().holdsReferences() ? value(it.operand()) : asWord(value(it.operand()), term);
            case Term.Downcast it -> value(it.operand());
            case Term.NonNull it -> value(it.operand());
            case Term.Conditional _, Term.MakeVariant _, Term.MakeStruct _ -> union(Walk.operands(term));
            case Term.Part it -> heap.narrow(value(it.operand()), it.type());
            case Term.Payload it -> heap.narrow(value(it.operand()), it.type());
            case Term.Sequence it -> {
                it.steps().forEach(this::step);
                yield value(it.value());
            }
            case Term.New it ->
                heap.tracks(it.type()) ? Set.of(graph.callEffects.object(this, it)) : Set.of(heap.shared);
            case Term.NewArray _, Term.ArrayOf _ -> {
                Set<Referent> array = Set.of(heap.tracks(term.type()) ? object(term) : heap.shared);
                heap.store(
                        array,
                        ((ArrayType) term.type()).element(),
                        union(Walk.operands(term)),
                        through(graph.use(term)).inOwnText);
                yield array;
            }
            case Term.Closure it -> Set.of(closure(it));
            case Term.Call it -> graph.callEffects.direct(this, it, operands(it));
            case Term.Dispatch it -> graph.callEffects.virtual(this, it, operands(it));
            case Term.CallValue it -> graph.callEffects.closure(this, it, operands(it));
            case Term.CallAddress it ->
                graph.callEffects.unknown(
                        this,
                        it,
                        it.arguments(),
                        operands(it).subList(1, it.arguments().size() + 1));
        };
    }

    /** A {@code ref} to a number in a confined object counts as a pointer to that object. */
    private Set<Referent> confinedAmong(Set<Referent> places) {
        Set<Referent> confined = new LinkedHashSet<>(places);
        confined.removeIf(each -> !each.isSummary() && !(each.kind() == Kind.OBJECT && heap.confines(each.type())));
        return confined;
    }

    private Set<Referent> asWord(Set<Referent> value, Term term) {
        graph.callEffects.asWords(this, value, term);
        return Set.of();
    }

    private Set<Referent> union(List<Term> terms) {
        Set<Referent> all = new LinkedHashSet<>();
        terms.forEach(term -> all.addAll(value(term)));
        return all;
    }

    private List<Set<Referent>> operands(Term call) {
        List<Set<Referent>> values = new ArrayList<>();
        for (Term operand : Walk.operands(call)) {
            values.add(value(operand));
            if (isInOwnText()) {
                graph.use(call).valueOf(operand).addAll(values.getLast());
            }
        }
        return values;
    }

    private Referent closure(Term.Closure term) {
        Referent closure = madeBy(term, Kind.OBJECT);
        graph.closures.putIfAbsent(closure, new PointsTo.Closure(term.body(), this));
        for (Local capture : term.body().captures()) {
            Referent variable = variable(capture);
            boolean changes = capture.reassigned() && !capture.ref();
            heap.store(
                    Set.of(closure),
                    changes && Escapes.canEscape(capture.type()) ? Set.of(variable) : variable.pointsTo.keySet(),
                    through(graph.use(term)).inOwnText);
        }
        return closure;
    }

    /** The referents of which a place may be a part. */
    private Set<Referent> containers(Place place) {
        return switch (place) {
            case Place.OfLocal(Local local) ->
                local.ref() ? new LinkedHashSet<>(variable(local).pointsTo.keySet()) : Set.of(variable(local));
            case Place.OfGlobal it -> Set.of(graph.global(it.global()));
            case Place.OfField it -> {
                Set<Referent> objects = value(it.object());
                if (heap.confines(it.type()) && graph.confinement.guards(it.field())) {
                    Guard guard = new Guard(identity(it.object()), it.field());
                    yield Set.of(graph.guards.computeIfAbsent(guard, _ -> guarded(guard)));
                }
                yield it.object().type().counted() ? objects : Set.of(heap.shared);
            }
            case Place.OfPart it -> containers(it.whole());
            case Place.OfElement it -> {
                Set<Referent> arrays = value(it.array());
                value(it.index());
                yield arrays;
            }
        };
    }

    private Referent guarded(Guard guard) {
        return heap.add(Kind.GUARDED, guard.field.type(), guard.owner.creatingCall(), true);
    }

    /**
     * A referent that stands for the object that a term names. Two terms get the same one only if they must name the
     * same object.
     */
    Referent identity(Term object) {
        Local local = Walk.variableOf(object);
        if (local == null) {
            return madeBy(object, Kind.VARIABLE);
        }
        if (outer != null && body.captures().contains(local)) {
            return outer.identity(object);
        }
        return callersSelf != null && local == body.parameters().getFirst() ? callersSelf : variable(local);
    }
}
