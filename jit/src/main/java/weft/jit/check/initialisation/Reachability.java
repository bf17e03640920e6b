package weft.jit.check.initialisation;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import weft.jit.abi.Intrinsic;
import weft.jit.check.routine.BodyCache;
import weft.jit.check.routine.ClassTables;
import weft.jit.check.routine.PrintingMethods;
import weft.jit.tree.Place;
import weft.jit.tree.Program;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.ClassType;
import weft.jit.types.FunctionType;
import weft.jit.types.Global;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * Which routines may have started once some statements have, and the globals that each uses: a rapid type analysis.
 *
 * <p>A virtual method needs an object of its class and a call through its slot. A function value needs a call of its
 * type, or a way into the library. The library's plain functions are not entered: they reach the program only through
 * such values, addresses, {@code dispose}, {@code to_str} and the methods that the library declares.
 */
final class Reachability {
    /** A way to call routines that the call does not name. */
    private sealed interface IndirectCall {
        record Value(Type type) implements IndirectCall {}

        record Slot(ClassType owner, int slot) implements IndirectCall {}
    }

    private final BodyCache bodyCache;
    private final ClassTables classTables;
    private final PrintingMethods printingMethods;
    private final Set<Routine> reached = new HashSet<>();
    private final Deque<Routine> work = new ArrayDeque<>();
    private final Set<ClassType> instantiated = new HashSet<>();
    private final Set<IndirectCall> made = new HashSet<>();
    private final Map<IndirectCall, List<Routine>> targets = new HashMap<>();
    private final Map<Global, Set<Routine>> users = new HashMap<>();

    Reachability(BodyCache bodyCache, ClassTables classTables, PrintingMethods printingMethods) {
        this.bodyCache = bodyCache;
        this.classTables = classTables;
        this.printingMethods = printingMethods;
    }

    /** Adds a step of a routine, and all that it can lead to. */
    void add(Step step, Routine owner) {
        walk(step, owner);
        while (!work.isEmpty()) {
            Routine routine = work.pop();
            BodyCache.CheckedBody checked = bodyCache.find(routine);
            if (checked != null) {
                walk(checked.body().block(), routine);
            }
        }
    }

    /** The routines so far that read, assign or lend a global. */
    Set<Routine> usersOf(Global global) {
        return new HashSet<>(users.getOrDefault(global, Set.of()));
    }

    private void walk(Step root, Routine owner) {
        new Walk(
                        step -> {
                            if (step instanceof Step.Assign assign) {
                                use(assign.place(), owner);
                            } else if (step instanceof Step.Update update) {
                                use(update.place(), owner);
                            }
                        },
                        term -> visit(term, owner))
                .step(root);
    }

    private void visit(Term term, Routine owner) {
        if (owner.is(Routine.Trait.LIBRARY)) {
            mayCall(term);
        }
        switch (term) {
            case Term.Read read -> use(read.place(), owner);
            case Term.Reference reference -> use(reference.place(), owner);
            case Term.Address address -> use(address.place(), owner);
            case Term.Call call -> {
                reach(call.routine());
                if (call.routine().is(Routine.Trait.INTRINSIC) && call.intrinsic() == Intrinsic.TYPE_INFO) {
                    notePrinted(call.routine().typeArguments().getFirst());
                }
                if (call.routine().is(Routine.Trait.LIBRARY)) {
                    call.arguments().forEach(this::mayCall);
                }
            }
            case Term.Dispatch call -> {
                noteCall(new IndirectCall.Slot(call.owner(), call.slot()));
                if (call.owner().library()) {
                    call.arguments().forEach(this::mayCall);
                }
            }
            case Term.CallValue call -> mayCall(call.callee());
            case Term.Convert convert -> mayCall(convert.operand());
            case Term.Closure closure ->
                addTarget(new IndirectCall.Value(closure.type()), closure.body().routine());
            case Term.Entry entry -> reach(entry.routine());
            case Term.Word word when word.target() != null -> reach(word.target());
            case Term.New creation -> instantiate(creation.type());
            default -> {}
        }
    }

    private void use(Place place, Routine owner) {
        if (place instanceof Place.OfGlobal(Global global)) {
            users.computeIfAbsent(global, _ -> new HashSet<>()).add(owner);
        }
    }

    private void mayCall(Term value) {
        if (value.type() instanceof FunctionType) {
            noteCall(new IndirectCall.Value(value.type()));
        }
    }

    private void notePrinted(Type type) {
        for (Routine toStr : printingMethods.within(type)) {
            reach(toStr);
        }
    }

    private void instantiate(ClassType type) {
        if (!instantiated.add(type)) {
            return;
        }
        Program.VirtualTables virtualTables = classTables.virtualTables(type);
        Stream.ofNullable(virtualTables.dispose()).forEach(this::reach);
        Stream.ofNullable(virtualTables.toStr()).forEach(this::reach);
        notePrinted(type);
        for (ClassType owner = type; owner != null; owner = owner.base()) {
            int slots = classTables.virtualTables(owner).virtuals().size();
            addTargets(owner, virtualTables.virtuals().subList(0, slots));
        }
        for (int i = 0; i < type.interfaces().size(); i++) {
            addTargets(type.interfaces().get(i), virtualTables.interfaces().get(i));
        }
    }

    private void addTargets(ClassType owner, List<Routine> methods) {
        for (int slot = 0; slot < methods.size(); slot++) {
            IndirectCall call = new IndirectCall.Slot(owner, slot);
            addTarget(call, methods.get(slot));
            if (owner.library()) {
                noteCall(call);
            }
        }
    }

    private void addTarget(IndirectCall call, Routine routine) {
        if (made.contains(call)) {
            reach(routine);
        } else {
            targets.computeIfAbsent(call, _ -> new ArrayList<>()).add(routine);
        }
    }

    private void noteCall(IndirectCall call) {
        if (made.add(call)) {
            targets.getOrDefault(call, List.of()).forEach(this::reach);
        }
    }

    private void reach(Routine routine) {
        if (reached.add(routine)) {
            work.push(routine);
        }
    }
}
