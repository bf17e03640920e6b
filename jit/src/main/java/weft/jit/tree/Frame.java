package weft.jit.tree;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.Intrinsic;
import weft.jit.source.Span;
import weft.jit.tree.Referent.Kind;
import weft.jit.types.ArrayType;
import weft.jit.types.Field;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * One function's part of a {@link PointsTo} graph, for one way of calling it. It says what each step and term does to
 * the graph. No switch here has a default, so a new kind of tree does not compile until it is dealt with.
 */
final class Frame {
    /**
     * The calls that tell one frame of a function from another. There are only so many, whatever the recursion.
     *
     * @param outermost the one that the analysed function makes
     * @param written the innermost in that function's text, which includes its closures
     * @param program the innermost that is not the library's
     */
    record Calls(Use outermost, Use written, Use program, Use innermost) {
        Calls coarsened() {
            return new Calls(outermost, written, written, written);
        }
    }

    /** A guarded field of one object. */
    record Guard(Referent owner, Field field) {}

    final Body body;
    final Referent result;
    /** Null for the analysed function. */
    final @Nullable Calls calls;
    /** Each variable holds its values, except that a {@code ref} parameter holds the places that it may name. */
    final Map<Local, Referent> variables = new LinkedHashMap<>();

    /** For a private method that its caller called on its own {@code self}, that variable. */
    @Nullable
    Referent callersSelf;

    int pass;

    private final PointsTo graph;
    private final Heap heap;
    /** For a closure, the frame that made it. */
    private final @Nullable Frame outer;

    private final Map<Use, Referent> made = new HashMap<>();

    Frame(PointsTo graph, Body body, @Nullable Frame outer, @Nullable Calls calls) {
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
    Calls through(Use use) {
        return calls == null
                ? new Calls(use, use, use, use)
                : new Calls(
                        calls.outermost,
                        isWritten() ? use : calls.written,
                        use.span().source().library() ? calls.program : use,
                        use);
    }

    /** Whether its code is in the text of the analysed function. */
    boolean isWritten() {
        return calls == null
                || (outer != null && outer.isWritten() && !body.routine().is(Routine.Trait.LIBRARY));
    }

    Referent add(Kind kind, Type type) {
        return calls == null
                ? heap.add(kind, type)
                : heap.add(kind, type, calls.outermost, isWritten() || calls.written != calls.outermost);
    }

    /** The object or array that a term makes. */
    Referent object(Term creation) {
        return calls == null || isWritten() || heap.precision == Precision.FINE
                ? madeBy(creation, Kind.OBJECT)
                : graph.merged.computeIfAbsent(
                        List.of(calls.outermost, calls.written, creation.type()),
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
                        through(graph.use(it, it.span())).written);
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
            case Step.Count it -> {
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
        // The library may look at a value as a bare word. One that it puts in a field is kept.
        if (assign.place() instanceof Place.OfField
                && assign.value() instanceof Term.Call call
                && call.intrinsic() == Intrinsic.BITS) {
            store(Set.of(heap.shared), call.arguments().getFirst(), assign, assign.span());
        }
    }

    private void store(Set<Referent> containers, Term value, Step step, Span span) {
        Set<Referent> values = value(value);
        if (!values.isEmpty()) {
            heap.store(containers, value.type(), values, through(graph.use(step, span)).written);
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
            case Term.Convert it -> it.type().counted() ? value(it.operand()) : asWord(value(it.operand()), term);
            case Term.Downcast it -> value(it.operand());
            case Term.NonNull it -> value(it.operand());
            case Term.Conditional _, Term.MakeVariant _ -> union(Walk.operands(term));
            case Term.Payload it -> heap.narrow(value(it.operand()), it.type());
            case Term.Sequence it -> {
                it.steps().forEach(this::step);
                yield value(it.value());
            }
            case Term.New it -> heap.follows(it.type()) ? Set.of(graph.callees.object(this, it)) : Set.of(heap.shared);
            case Term.NewArray _, Term.ArrayOf _ -> {
                Set<Referent> array = Set.of(heap.follows(term.type()) ? object(term) : heap.shared);
                heap.store(
                        array,
                        ((ArrayType) term.type()).element(),
                        union(Walk.operands(term)),
                        through(graph.use(term)).written);
                yield array;
            }
            case Term.Closure it -> Set.of(closure(it));
            case Term.Call it -> graph.callees.direct(this, it, operands(it));
            case Term.Dispatch it -> graph.callees.virtual(this, it, operands(it));
            case Term.CallValue it -> graph.callees.closure(this, it, operands(it));
            case Term.CallAddress it ->
                graph.callees.unknown(
                        this,
                        it,
                        it.arguments(),
                        operands(it).subList(1, it.arguments().size() + 1));
        };
    }

    /** A {@code ref} to a number in a confined object is a way to that object. */
    private Set<Referent> confinedAmong(Set<Referent> places) {
        Set<Referent> confined = new LinkedHashSet<>(places);
        confined.removeIf(each -> !each.opaque() && !(each.kind() == Kind.OBJECT && heap.confines(each.type())));
        return confined;
    }

    private Set<Referent> asWord(Set<Referent> value, Term term) {
        graph.callees.asWords(this, value, term);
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
            if (isWritten()) {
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
                    changes && Escapes.canEscape(capture.type()) ? Set.of(variable) : variable.held.keySet(),
                    through(graph.use(term)).written);
        }
        return closure;
    }

    /** The referents of which a place may be a part. */
    private Set<Referent> containers(Place place) {
        return switch (place) {
            case Place.OfLocal(Local local) ->
                local.ref() ? new LinkedHashSet<>(variable(local).held.keySet()) : Set.of(variable(local));
            case Place.OfGlobal it -> Set.of(graph.global(it.global()));
            case Place.OfField it -> {
                Set<Referent> objects = value(it.object());
                if (heap.confines(it.type()) && graph.confinement.guards(it.field())) {
                    Guard guard = new Guard(identity(it.object()), it.field());
                    yield Set.of(graph.guards.computeIfAbsent(guard, _ -> guarded(guard)));
                }
                yield it.object().type().counted() ? objects : Set.of(heap.shared);
            }
            case Place.OfElement it -> {
                Set<Referent> arrays = value(it.array());
                value(it.index());
                yield arrays;
            }
        };
    }

    private Referent guarded(Guard guard) {
        return heap.add(Kind.GUARDED, guard.field.type(), guard.owner.maker(), true);
    }

    /** A referent that stands for the object that a term names. Two terms have the same one only if that is known. */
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
