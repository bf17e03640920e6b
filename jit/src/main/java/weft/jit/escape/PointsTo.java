package weft.jit.escape;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.jit.escape.Referent.Kind;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Confinement;
import weft.jit.tree.Local;
import weft.jit.tree.Program;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.FunctionType;
import weft.jit.types.Global;
import weft.jit.types.Routine;

/**
 * What may point to what during one call of a function: an inclusion-based points-to analysis (Andersen's) that follows
 * calls, and ignores the order of statements. Every rule about what may escape from a function is checked on this
 * graph.
 */
public final class PointsTo {
    /**
     * Records that a method was called on a lent object, and that only the subclasses known so far were analysed.
     * Whoever relies on the graph must check each class that is declared later.
     *
     * @param call null for the {@code to_str} that printing calls
     */
    public record Assumption(ClassType lent, List<ClassType> known, Term.@Nullable Dispatch call) {
        /** The method that it would run in a class that was not known, or null. */
        public @Nullable Routine unseenMethod(ClassType type, Program program) {
            if (!type.derivesFrom(lent) || known.contains(type)) {
                return null;
            }
            if (call == null) {
                return program.virtualTables(type).toStr();
            }
            return type.derivesFrom(call.owner()) ? call.target(type, program) : null;
        }
    }

    /** What a parameter of the analysed function is taken to be. */
    public enum Argument {
        ANY,
        NULL,
        /** Something that reaches no confined object. */
        SHARED
    }

    /** A closure's code, and the frame whose variables it uses. */
    record Closure(Body body, CallFrame maker) {}

    final Confinement confinement;
    final AbstractHeap heap;
    final CallEffects callEffects;
    final Map<Referent, Closure> closures = new LinkedHashMap<>();
    final Map<CallFrame.Guard, Referent> guards = new LinkedHashMap<>();
    /** In a coarse graph, the one object of each type that the callees under a call make. */
    final Map<List<Object>, Referent> merged = new HashMap<>();

    private final CallFrame root;
    private final Map<Global, Referent> globals = new LinkedHashMap<>();
    private final Map<Local, Referent> lent = new HashMap<>();
    private final IdentityHashMap<Object, Use> uses = new IdentityHashMap<>();
    private int pass;

    /** Analyses a function, and tracks the values of {@code lentParameters} as lent objects. */
    public PointsTo(
            Program program, Confinement confinement, Precision precision, Body body, List<Local> lentParameters) {
        this(program, confinement, precision, body, lentParameters, _ -> Argument.ANY);
    }

    /** The same, given what is known of its arguments. */
    public PointsTo(
            Program program,
            Confinement confinement,
            Precision precision,
            Body body,
            List<Local> lentParameters,
            Function<Local, Argument> arguments) {
        this.confinement = confinement;
        this.heap = new AbstractHeap(
                confinement, precision, lentParameters.stream().map(Local::type).toList());
        this.callEffects = new CallEffects(this, program);
        this.root = new CallFrame(this, body, null, null);
        for (Local parameter : body.parameters()) {
            switch (arguments.apply(parameter)) {
                case ANY -> receive(parameter, lentParameters.contains(parameter), false);
                case NULL -> {}
                case SHARED ->
                    heap.store(Set.of(root.variable(parameter)), Set.of(heap.shared), new Use(parameter.span(), null));
            }
        }
        body.captures().forEach(capture -> receive(capture, false, true));
        int size;
        do {
            size = heap.size();
            pass++;
            visit(root);
            heap.addUnknownStores();
        } while (heap.size() > size);
    }

    private void receive(Local local, boolean isLent, boolean captured) {
        if (!Escapes.canEscape(local.type())) {
            return;
        }
        Use entry = new Use(local.span(), null);
        Set<Referent> variable = Set.of(root.variable(local));
        Referent value;
        if (isLent) {
            value = heap.add(Kind.LENT, local.type());
            lent.put(local, value);
            if (local.ref()) {
                Referent place = heap.add(Kind.VARIABLE, local.type());
                heap.store(Set.of(place), Set.of(value), entry);
                value = place;
            }
        } else if (heap.confines(local.type()) || local.type() instanceof FunctionType) {
            value = heap.add(Kind.PARAMETER, local.type());
        } else {
            value = heap.shared;
        }
        heap.store(variable, Set.of(value), entry);
        if (captured && local.reassigned() && !local.ref()) {
            heap.store(Set.of(value), variable, entry);
        }
    }

    /** Applies a frame's function to the graph, at most once in each pass towards the fixed point. */
    void visit(CallFrame frame) {
        if (frame.pass < pass) {
            frame.pass = pass;
            frame.step(frame.body.block());
        }
    }

    Use use(Term term) {
        return uses.computeIfAbsent(term, _ -> new Use(term.span(), term));
    }

    Use use(Step step, Span span) {
        return uses.computeIfAbsent(step, _ -> new Use(span, null));
    }

    Referent global(Global global) {
        return heap.confines(global.type())
                ? globals.computeIfAbsent(global, _ -> heap.add(Kind.GLOBAL, global.type()))
                : heap.shared;
    }

    /** The function's own variables, with its parameters and captures. */
    public Map<Local, Referent> variables() {
        return Collections.unmodifiableMap(root.variables);
    }

    /** The first of the function's named variables that is among these referents. */
    public Optional<Local> variableAmong(Set<Referent> referents) {
        return root.variables.keySet().stream()
                .filter(local -> !local.name().isEmpty() && referents.contains(root.variables.get(local)))
                .findFirst();
    }

    /** The top-level variables of confined types that it names. */
    public Map<Global, Referent> globals() {
        return Collections.unmodifiableMap(globals);
    }

    /** The guarded fields that it or its callees use. */
    public Collection<Referent> guarded() {
        return Collections.unmodifiableCollection(guards.values());
    }

    public Collection<Assumption> assumptions() {
        return Collections.unmodifiableCollection(callEffects.assumptions.values());
    }

    /** What the value of one of the function's own terms may be. */
    public Set<Referent> valueOf(Term term) {
        return use(term).valueOf(term);
    }

    /** Where a lent parameter's value comes to outlive the call, or null. */
    public @Nullable Span escapeOf(Local parameter) {
        Referent value = lent.get(parameter);
        return value == null ? null : findEscape(List.of(value), Referent::outlivesCall, _ -> true);
    }

    /** Where a closure that is made here, and that uses the variable, comes to outlive the call, or null. */
    public @Nullable Span escapeOfCapture(Local variable) {
        List<Referent> users = closures.entrySet().stream()
                .filter(entry -> entry.getValue().maker.isInOwnText()
                        && entry.getValue().body.captures().contains(variable))
                .map(Map.Entry::getKey)
                .toList();
        return findEscape(users, Referent::outlivesCall, _ -> true);
    }

    /**
     * Searches for a path to one of the targets from a referent that is {@code wanted}, through those that are
     * {@code passable}. Answers where the newest edge of the shortest path was made, or null if there is no path.
     */
    public @Nullable Span findEscape(
            Collection<Referent> targets, Predicate<Referent> wanted, Predicate<Referent> passable) {
        Map<Referent, Referent.@Nullable Edge> latest = new HashMap<>();
        targets.forEach(target -> latest.put(target, null));
        Deque<Referent> work = new ArrayDeque<>(targets);
        while (!work.isEmpty()) {
            Referent target = work.poll();
            for (Referent holder : target == heap.shared ? List.<Referent>of() : target.pointedToBy) {
                Referent.Edge edge = holder.edgeTo(target).laterOf(latest.get(target));
                if (wanted.test(holder)) {
                    return edge.use().blame(targets);
                }
                if (passable.test(holder) && !latest.containsKey(holder)) {
                    latest.put(holder, edge);
                    work.add(holder);
                }
            }
        }
        return null;
    }
}
