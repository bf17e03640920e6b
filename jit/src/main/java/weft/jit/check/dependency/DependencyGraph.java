package weft.jit.check.dependency;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.jit.check.error.Problems;
import weft.jit.check.scope.UndoLog;
import weft.jit.types.Routine;

/** The one record of what each checked thing in a session relied on, kept so that a change finds what it makes stale. */
public final class DependencyGraph {

    private final UndoLog undoLog;

    private final Map<Fact, Set<Dependent>> dependents = new HashMap<>();

    /** Those that go when an input's own code is unloaded. */
    private final Map<Routine, List<Dependent>> owned = new HashMap<>();

    /** The facts that this input has relied on so far, in order, in checks that failed too. */
    private final List<Fact> asked = new ArrayList<>();

    public DependencyGraph(UndoLog undoLog) {
        this.undoLog = undoLog;
    }

    public void beginInput() {
        asked.clear();
    }

    public Dependent dependent(Dependent.@Nullable Subject subject) {
        return new Dependent(this, null, subject);
    }

    void add(Dependent dependent, Fact fact) {
        asked.add(fact);
        // A signature or a layout, once worked out, outlasts an input that fails.
        if (link(dependent, fact) && !(dependent.subject instanceof Dependent.Declaration)) {
            undoLog.onRollBack(() -> unlink(dependent, fact));
        }
    }

    public List<Dependent> of(Fact fact) {
        return List.copyOf(dependents.getOrDefault(fact, Set.of()));
    }

    /** Returns those that relied on a fact that no longer holds, and forgets that they did. */
    public List<Dependent> take(Fact fact) {
        List<Dependent> taken = of(fact);
        taken.forEach(dependent -> unlink(dependent, fact));
        if (!taken.isEmpty()) {
            undoLog.onRollBack(() -> taken.forEach(dependent -> link(dependent, fact)));
        }
        return taken;
    }

    /** Returns whether it did rely on that. */
    public boolean remove(Dependent dependent, Fact fact) {
        boolean relied = dependent.facts.contains(fact);
        if (relied) {
            unlink(dependent, fact);
            undoLog.onRollBack(() -> link(dependent, fact));
        }
        return relied;
    }

    /** For something whose result is thrown away. */
    public void drop(Dependent dependent) {
        List<Fact> facts = List.copyOf(dependent.facts);
        Dependent.Subject subject = dependent.subject;
        facts.forEach(fact -> unlink(dependent, fact));
        dependent.subject = null;
        undoLog.onRollBack(() -> {
            facts.forEach(fact -> link(dependent, fact));
            dependent.subject = subject;
        });
    }

    public void own(Routine routine, Dependent dependent) {
        if (!dependent.facts.isEmpty()) {
            undoLog.add(owned, routine, dependent);
        }
    }

    /** Drops the dependents that a routine owns. No roll-back undoes this. */
    public void forget(Routine routine) {
        for (Dependent dependent : owned.getOrDefault(routine, List.of())) {
            retire(dependent);
            dependent.subject = null;
        }
        owned.remove(routine);
    }

    /** For code that will never run again. No roll-back undoes it. */
    void retire(Dependent dependent) {
        List.copyOf(dependent.facts).forEach(fact -> unlink(dependent, fact));
    }

    boolean isReliedOn(Fact fact) {
        return dependents.containsKey(fact);
    }

    /** Runs a check. If it fails it is undone, and {@code retrier} waits for a change to anything that it asked. */
    public Problems attempt(Dependent retrier, Consumer<Problems> check) {
        int mark = undoLog.mark();
        int first = asked.size();
        Problems problems = new Problems();
        problems.attempt(() -> check.accept(problems));
        if (problems.failures() > 0) {
            undoLog.rollBack(mark);
            for (Fact fact : new LinkedHashSet<>(asked.subList(first, asked.size()))) {
                add(retrier, fact instanceof Fact.AnyChangeTo ? fact : new Fact.AnyChangeTo(fact));
            }
        }
        return problems;
    }

    private boolean link(Dependent dependent, Fact fact) {
        return dependent.facts.add(fact)
                && dependents.computeIfAbsent(fact, _ -> new LinkedHashSet<>()).add(dependent);
    }

    private void unlink(Dependent dependent, Fact fact) {
        dependent.facts.remove(fact);
        dependents.computeIfPresent(fact, (_, all) -> all.remove(dependent) && all.isEmpty() ? null : all);
    }
}
