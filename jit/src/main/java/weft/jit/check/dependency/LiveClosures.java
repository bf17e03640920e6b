package weft.jit.check.dependency;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import weft.jit.check.api.HeldClosures;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.UndoLog;
import weft.jit.types.Routine;
import weft.jit.types.Symbols;

/**
 * The closures and function values of a session that may still be called. One that nothing holds, and that no code can
 * make again, is forgotten: it follows no change, and keeps no replaced variable from being released.
 */
public final class LiveClosures {

    private final UndoLog undoLog;
    private final EntryPoints entryPoints;
    private final DependencyGraph graph;
    private final Revisions revisions;

    /** By the first version of each, the checks of all its versions, the oldest first. */
    private final Map<Routine, List<Dependent>> live = new HashMap<>();

    /** Those that this input makes. It has not run, so the search of memory cannot find them yet. */
    private final Set<Routine> fresh = new HashSet<>();

    /** Those that no longer compile after the last change to what they use. */
    private final Map<Routine, Boolean> stuck = new HashMap<>();

    /** Those that this input's search found an object or a call of. */
    private final Set<Routine> held = new HashSet<>();

    private Supplier<Predicate<String>> search = () -> _ -> true;
    private boolean swept;

    public LiveClosures(UndoLog undoLog, EntryPoints entryPoints, DependencyGraph graph, Revisions revisions) {
        this.undoLog = undoLog;
        this.entryPoints = entryPoints;
        this.graph = graph;
        this.revisions = revisions;
    }

    public void setSearch(Supplier<Predicate<String>> search) {
        this.search = search;
    }

    public void beginInput() {
        fresh.clear();
        held.clear();
        swept = false;
    }

    boolean has(Routine original) {
        return live.containsKey(original);
    }

    /** Notes that code in a scope makes a function value. */
    void named(Scope scope, Routine value) {
        if (!has(value)) {
            undoLog.put(live, value, new ArrayList<>());
        }
        fresh.add(value);
        Dependent.relyOn(scope, new Fact.FunctionValue(value));
    }

    void checked(Routine routine, Dependent dependent) {
        Routine original = revisions.originalOf(routine);
        if (has(original) || !isValue(routine)) {
            undoLog.add(live, original, dependent);
            fresh.add(original);
        }
    }

    public void revised(Routine routine, boolean compiles) {
        Routine original = revisions.originalOf(routine);
        if (compiles) {
            undoLog.remove(stuck, original);
        } else if (has(original)) {
            undoLog.put(stuck, original, true);
        }
    }

    /** No roll-back undoes this. */
    public void forget(Routine original) {
        live.getOrDefault(original, List.of()).forEach(graph::retire);
        live.remove(original);
        stuck.remove(original);
    }

    /**
     * Forgets the closures that can no longer run. It must come before an input changes any name, since the input may
     * use the old meaning first.
     */
    public void sweep() {
        if (swept) {
            return;
        }
        swept = true;
        List<Routine> earlier =
                live.keySet().stream().filter(each -> !fresh.contains(each)).toList();
        if (!earlier.isEmpty()) {
            Reach reach = new Reach(search.get());
            List<Routine> dead =
                    earlier.stream().filter(each -> !reach.canRun(each)).toList();
            live.keySet().stream().filter(reach::isMentioned).forEach(held::add);
            dead.forEach(this::forget);
        }
    }

    public HeldClosures heldClosures() {
        if (held.isEmpty()) {
            return HeldClosures.NONE;
        }
        HeldClosures heldClosures = new HeldClosures(new HashSet<>(), new HashSet<>(), new HashSet<>());
        for (Routine routine : held) {
            String source = routine.span().source().name();
            if (isValue(routine)) {
                heldClosures.functions().add(routine.name());
            } else {
                heldClosures.sources().add(source);
                if (stuck.containsKey(routine)) {
                    heldClosures.stuck().add(source);
                }
            }
        }
        return heldClosures;
    }

    private static boolean isValue(Routine closure) {
        return closure.is(Routine.Trait.LIBRARY);
    }

    /** What can still run, given the symbols that the machine's memory points to. It errs towards yes. */
    private final class Reach {
        private final Predicate<String> mentioned;

        Reach(Predicate<String> mentioned) {
            this.mentioned = mentioned;
        }

        boolean isMentioned(Routine closure) {
            return revisions.versionsOf(closure).stream()
                    .map(Routine::symbol)
                    .anyMatch(symbol -> mentioned.test(symbol) || mentioned.test(Symbols.bareClosure(symbol)));
        }

        boolean canRun(Routine original) {
            return closureCanRun(original, new HashSet<>());
        }

        private boolean closureCanRun(Routine original, Set<Dependent> seen) {
            List<Dependent> versions = live.get(original);
            if (versions == null) {
                return false;
            } else if (fresh.contains(original) || isMentioned(original)) {
                return true;
            } else if (isValue(original)) {
                return anyCanRun(new Fact.FunctionValue(original), seen);
            }
            Dependent maker = versions.getFirst().outer;
            return maker != null && canRun(maker, seen);
        }

        private boolean anyCanRun(Fact reliedOn, Set<Dependent> seen) {
            return graph.of(reliedOn).stream().anyMatch(user -> canRun(user, seen));
        }

        private boolean canRun(Dependent dependent, Set<Dependent> seen) {
            if (!seen.add(dependent)) {
                return false;
            }
            if (!(dependent.subject() instanceof Dependent.Code(Routine routine, ClosureText _))) {
                return true;
            } else if (routine.is(Routine.Trait.CLOSURE)) {
                Routine original = revisions.originalOf(routine);
                return (isValue(original) && !has(original)) || closureCanRun(original, seen);
            }
            return mentioned.test(routine.symbol())
                    || (entryPoints.isTarget(routine)
                            && (revisions.isCurrent(routine)
                                    || revisions.ownerOf(routine) != null
                                    || revisions.hasPermanentCaller(routine)
                                    || anyCanRun(new Fact.CallTarget(entryPoints.keyOf(routine)), seen)));
        }
    }
}
