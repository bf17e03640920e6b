package weft.jit.escape;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.escape.Referent.Kind;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Program;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.FunctionType;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * What calls do to a {@link PointsTo} graph. A callee whose body is known is analysed in a frame of its own. Any other
 * is assumed to keep all its arguments.
 */
final class CallEffects {
    private record Key(Routine routine, @Nullable CallFrame outer, CallFrame.CallString calls) {}

    final Map<List<Object>, PointsTo.Assumption> assumptions = new LinkedHashMap<>();

    private final PointsTo graph;
    private final AbstractHeap heap;
    private final Program program;
    private final Map<Key, CallFrame> frames = new HashMap<>();
    /** For each call of the library, the values that it has turned into raw words, and so may turn back. */
    private final Map<Use, Referent> words = new HashMap<>();

    private final Map<List<Use>, Referent> unknowns = new HashMap<>();
    private final Map<Type, List<Routine>> printingMethods = new HashMap<>();

    CallEffects(PointsTo graph, Program program) {
        this.graph = graph;
        this.heap = graph.heap;
        this.program = program;
    }

    Set<Referent> direct(CallFrame caller, Term.Call call, List<Set<Referent>> arguments) {
        for (Term shared : graph.confinement.shared(call)) {
            for (int i = 0; i < arguments.size(); i++) {
                if (call.arguments().get(i) == shared) {
                    heap.store(Set.of(heap.shared), arguments.get(i), reportedUse(caller, call));
                }
            }
        }
        if (call.routine().is(Routine.Trait.INTRINSIC)) {
            return intrinsic(caller, call, arguments);
        }
        boolean matters = heap.tracks(call.type())
                || hasGuardedReceiver(call.routine())
                || arguments.stream().flatMap(Set::stream).anyMatch(each -> each != heap.shared);
        return matters && !call.routine().is(Routine.Trait.EXTERN)
                ? named(caller, call, call.routine(), arguments)
                : heap.load(Set.of(heap.shared), call.type());
    }

    private boolean hasGuardedReceiver(Routine callee) {
        List<FunctionType.Parameter> parameters = callee.type().parameters();
        return heap.precision != Precision.SHALLOW
                && !parameters.isEmpty()
                && graph.confinement.hasGuardedField(parameters.getFirst().type());
    }

    /** This is the only place where the analysis comes to rely on the body of another function. */
    private Set<Referent> named(CallFrame caller, Term call, Routine callee, List<Set<Referent>> arguments) {
        return enter(caller, call, program.body(callee), null, arguments);
    }

    private Set<Referent> enter(
            CallFrame caller, Term call, Body body, @Nullable CallFrame outer, List<Set<Referent>> arguments) {
        CallFrame.CallString calls = caller.through(graph.use(call));
        // Two guards are told apart by the frames of their methods, so those are never merged.
        if (heap.precision != Precision.FINE && !hasGuardedReceiver(body.routine())) {
            calls = calls.coarsened();
        }
        Key key = new Key(body.routine(), outer, calls);
        CallFrame frame = frames.get(key);
        if (frame == null) {
            frame = new CallFrame(graph, body, outer, calls);
            frames.put(key, frame);
            if (call instanceof Term.Call direct
                    && !arguments.isEmpty()
                    && body.routine().annotation("private") != null) {
                Local receiver = Walk.variableOf(direct.arguments().getFirst());
                if (receiver != null && receiver.name().equals("self")) {
                    frame.callersSelf = caller.identity(direct.arguments().getFirst());
                }
            }
        }
        for (int i = 0; i < body.parameters().size(); i++) {
            heap.store(Set.of(frame.variable(body.parameters().get(i))), arguments.get(i), calls.inOwnText());
        }
        graph.visit(frame);
        return new LinkedHashSet<>(frame.result.pointsTo.keySet());
    }

    Set<Referent> closure(CallFrame caller, Term.CallValue call, List<Set<Referent>> operands) {
        List<Set<Referent>> arguments = operands.subList(1, operands.size());
        Set<Referent> results = new LinkedHashSet<>();
        for (Referent callee : operands.getFirst()) {
            PointsTo.Closure known = graph.closures.get(callee);
            if (known != null) {
                results.addAll(enter(caller, call, known.body(), known.maker(), arguments));
            } else {
                results.addAll(unknown(caller, call, call.arguments(), arguments));
                giveToUnknown(caller, call, callee.isSummary() ? Set.of(callee) : Set.of());
            }
        }
        return results;
    }

    Set<Referent> virtual(CallFrame caller, Term.Dispatch call, List<Set<Referent>> arguments) {
        List<Term> others = call.arguments().subList(1, arguments.size());
        Set<Referent> results = new LinkedHashSet<>();
        for (Referent receiver : arguments.getFirst()) {
            List<Set<Referent>> passed = new ArrayList<>(arguments);
            if (receiver.kind() != Kind.OBJECT) {
                results.addAll(unknown(caller, call, others, arguments.subList(1, arguments.size())));
                giveToUnknown(caller, call, receiver.isSummary() ? Set.of(receiver) : Set.of());
                Collections.fill(passed, Set.of(heap.shared));
            }
            passed.set(0, Set.of(receiver));
            for (ClassType type : classesOf(receiver, call)) {
                if (type.derivesFrom(call.owner())) {
                    results.addAll(named(caller, call, call.target(type, program), passed));
                }
            }
        }
        return results;
    }

    /** The classes whose methods must be analysed when a term calls one on this referent. */
    private List<ClassType> classesOf(Referent referent, Term at) {
        if (referent.kind() == Kind.OBJECT && referent.type() instanceof ClassType exact) {
            return List.of(exact);
        }
        List<ClassType> classes = new ArrayList<>();
        for (Type objectType :
                referent.kind() == Kind.LENT ? AbstractHeap.objectTypes(referent.type()) : List.<Type>of()) {
            if (objectType instanceof ClassType lent) {
                Term.Dispatch call = at instanceof Term.Dispatch virtual ? virtual : null;
                classes.addAll(assumptions
                        .computeIfAbsent(
                                List.of(lent, graph.use(at)),
                                _ -> new PointsTo.Assumption(lent, lent.descendants(), call))
                        .known());
            }
        }
        return classes;
    }

    /** A new object. The runtime may call its {@code to_str} and its {@code dispose} with no call in the tree. */
    Referent object(CallFrame frame, Term.New creation) {
        Referent object = frame.object(creation);
        Routine dispose = program.virtualTables(creation.type()).dispose();
        if (dispose != null) {
            object.markDisposed();
            named(frame, creation, dispose, List.of(Set.of(object)));
        }
        print(frame, creation, object);
        return object;
    }

    /** The runtime may call the {@code to_str} of any struct or enum in a word that it is given. */
    private void printValues(CallFrame frame, Term.Call bits, Set<Referent> values) {
        if (values.isEmpty()) {
            return;
        }
        Set<Routine> methods = new LinkedHashSet<>(
                printingMethodsWithin(bits.arguments().getFirst().type()));
        // An object may have fields that its declared type does not.
        for (Referent each : Referent.reachedFrom(values)) {
            if (each.kind() == Kind.OBJECT) {
                methods.addAll(printingMethodsWithin(each.type()));
            }
        }
        for (Routine toStr : methods) {
            Type self = toStr.type().parameters().getFirst().type();
            named(frame, bits, toStr, List.of(heap.narrow(heap.reachedFrom(values), self)));
        }
    }

    private List<Routine> printingMethodsWithin(Type type) {
        return printingMethods.computeIfAbsent(type, program::printingMethodsWithin);
    }

    private void print(CallFrame frame, Term at, Referent object) {
        for (ClassType type : classesOf(object, at)) {
            Routine toStr = program.virtualTables(type).toStr();
            if (toStr != null && !toStr.is(Routine.Trait.LIBRARY)) {
                named(frame, at, toStr, List.of(Set.of(object)));
            }
        }
    }

    /**
     * A call of code that is not known. No function may keep a {@code ref}, but it may keep or replace the value behind
     * one.
     */
    Set<Referent> unknown(CallFrame caller, Term call, List<Term> arguments, List<Set<Referent>> values) {
        Set<Referent> unknown = unknownCode(caller, call);
        for (int i = 0; i < arguments.size(); i++) {
            if (arguments.get(i) instanceof Term.Reference reference) {
                giveToUnknown(caller, call, heap.load(values.get(i), reference.type()));
                heap.store(
                        values.get(i),
                        reference.type(),
                        heap.narrow(unknown, reference.type()),
                        reportedUse(caller, call));
            } else {
                giveToUnknown(caller, call, values.get(i));
            }
        }
        return heap.load(unknown, call.type());
    }

    private void giveToUnknown(CallFrame caller, Term call, Set<Referent> values) {
        heap.store(unknownCode(caller, call), values, reportedUse(caller, call));
    }

    private Set<Referent> unknownCode(CallFrame caller, Term call) {
        CallFrame.CallString calls = caller.through(graph.use(call));
        return Set.of(unknowns.computeIfAbsent(
                List.of(calls.outermost(), calls.inOwnText(), calls.program()),
                _ -> caller.add(Kind.UNKNOWN, call.type())));
    }

    private Set<Referent> intrinsic(CallFrame frame, Term.Call call, List<Set<Referent>> arguments) {
        switch (call.intrinsic()) {
            case LENGTH_OF, LENGTH_OR_ZERO, ZERO, ROOM_FOR -> {}
            case BITS -> {
                asWords(frame, arguments.getFirst(), call);
                printValues(frame, call, arguments.getFirst());
            }
            case DATA_OF -> {
                // Elements may be copied as bytes between any arrays whose addresses are taken.
                if (call.arguments().getFirst().type() instanceof ArrayType(Type element)) {
                    asWords(frame, heap.load(arguments.getFirst(), element), call);
                    Set<Referent> copied =
                            heap.narrow(words(frame, call).pointsTo.keySet(), element);
                    heap.store(arguments.getFirst(), element, copied, reportedUse(frame, call));
                }
            }
            case VIEW, ADOPT, ADOPT_FROM, PEEK -> {
                if (!Escapes.canEscape(call.type())) {
                    return Set.of();
                }
                Set<Referent> sources =
                        heap.reachedFrom(words(frame, call).pointsTo.keySet());
                sources.add(frame.madeBy(call, Kind.UNKNOWN));
                return heap.narrow(sources, call.type());
            }
            case UNCHECKED_AT -> {
                return heap.load(arguments.getFirst(), call.type());
            }
            case UNCHECKED_PUT ->
                heap.store(
                        arguments.getFirst(),
                        call.arguments().getLast().type(),
                        arguments.getLast(),
                        reportedUse(frame, call));
            case null, default -> {
                arguments.forEach(values -> heap.store(Set.of(heap.shared), values, reportedUse(frame, call)));
                return heap.load(Set.of(heap.shared), call.type());
            }
        }
        return Set.of();
    }

    /** The library looks at values as raw words, as it does to sort, compare or print them. */
    void asWords(CallFrame frame, Set<Referent> values, Term at) {
        if (!values.isEmpty() && at.span().source().library()) {
            heap.store(Set.of(words(frame, at)), values, reportedUse(frame, at));
            for (Referent each : heap.hasLent() ? heap.reachedFrom(values) : Set.<Referent>of()) {
                if (each.kind() == Kind.LENT) {
                    print(frame, at, each);
                }
            }
        }
    }

    private Referent words(CallFrame frame, Term at) {
        return words.computeIfAbsent(frame.through(graph.use(at)).program(), _ -> frame.add(Kind.VARIABLE, at.type()));
    }

    private Use reportedUse(CallFrame frame, Term term) {
        return frame.through(graph.use(term)).inOwnText();
    }
}
