package weft.jit.check.dependency;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.check.scope.Namespace;
import weft.jit.check.scope.Symbol;
import weft.jit.check.scope.UndoLog;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Global;
import weft.jit.types.Routine;

/**
 * The variables of a session that take a name from an earlier declaration. Such a name is rebound only when the
 * variable has its value, which the input reports as it runs. Until then earlier code keeps the old meaning, and if the
 * input fails first, the name gets that back. A replaced variable is an orphan, whose value is released once no code
 * can reach it.
 */
public final class Rebindings {
    /** @param old null if the name was the library's */
    public record Rebinding(
            Namespace namespace, Name name, @Nullable Symbol old) {
        /**
         * The replaced variable, if it has a reference to release. An old {@code _} is emptied where the next value is
         * shown.
         */
        @Nullable
        Global orphan() {
            return old instanceof Symbol.GlobalVariable(Global global, Span _)
                            && global.type().holdsReferences()
                            && !name.text().equals("_")
                    ? global
                    : null;
        }
    }

    private final UndoLog undoLog;
    private final DependencyGraph graph;

    private final Map<Global, Rebinding> orphans = new LinkedHashMap<>();
    private List<Rebinding> all = new ArrayList<>();
    private final Map<Fact, Integer> counts = new HashMap<>();
    private List<Map<Routine, Routine>> stages = new ArrayList<>();
    private final Map<Routine, Integer> lastStages = new HashMap<>();
    private int reported;
    private List<Rebinding> ofLastInput = List.of();

    public Rebindings(UndoLog undoLog, DependencyGraph graph) {
        this.undoLog = undoLog;
        this.graph = graph;
    }

    public void beginInput() {
        all = new ArrayList<>();
        stages = new ArrayList<>(List.of(new LinkedHashMap<>()));
        counts.clear();
        lastStages.clear();
        reported = 0;
    }

    /** This input's, in the order in which it reaches them. */
    public List<Rebinding> all() {
        return all;
    }

    public boolean hasOrphans() {
        return !orphans.isEmpty();
    }

    /** Notes that something other than a variable has taken a name, which it does before the input runs. */
    void replaced(Rebinding rebinding) {
        Global orphan = rebinding.orphan();
        if (orphan != null) {
            undoLog.put(orphans, orphan, rebinding);
        }
    }

    void add(Rebinding rebinding) {
        all.add(rebinding);
        stages.add(new LinkedHashMap<>());
        counts.put(bindingOf(rebinding.namespace(), rebinding.name()), all.size());
        replaced(rebinding);
    }

    public void undone(Rebinding rebinding) {
        Global orphan = rebinding.orphan();
        if (orphan != null) {
            undoLog.remove(orphans, orphan);
        }
    }

    public boolean includes(Namespace namespace, Name name) {
        return counts.containsKey(bindingOf(namespace, name));
    }

    /** Puts a redirect off until each variable that its target relies on has taken its name. */
    public void schedule(Routine entry, Routine target, @Nullable Dependent dependent) {
        Set<Fact> facts = dependent == null ? Set.of() : dependent.facts;
        int needed = facts.stream()
                .mapToInt(fact -> counts.getOrDefault(fact, 0))
                .max()
                .orElse(0);
        stages.get(lastStages.merge(entry, needed, Math::max)).put(entry, target);
    }

    /** This input's redirects: first those for before it runs, then those for after each rebinding. */
    public List<Map<Routine, Routine>> stages() {
        return stages;
    }

    private static Fact bindingOf(Namespace namespace, Name name) {
        return new Fact.Binding(namespace.qualify(name.text()));
    }

    public Set<Global> orphans() {
        return orphans.keySet();
    }

    /** Whether a variable has taken a name since the last call of {@link #markReported}. */
    public boolean hasUnreported() {
        return reported < all.size();
    }

    /** Returns the steps that release the variables which those replaced, where no code uses them. */
    public List<Step> markReported(Span span) {
        List<Step> steps = new ArrayList<>();
        for (Rebinding rebinding : all.subList(reported, all.size())) {
            Global orphan = rebinding.orphan();
            if (orphan != null && graph.of(new Fact.GlobalContents(orphan)).isEmpty()) {
                steps.add(release(orphan, span));
            }
        }
        reported = all.size();
        return steps;
    }

    /** The step that empties a replaced variable. */
    public Step release(Global orphan, Span span) {
        undoLog.remove(orphans, orphan);
        return new Step.Assign(new Place.OfGlobal(orphan), new Term.Constant(0, orphan.type(), span), span);
    }

    /** Notes that this input has no errors, and so may run, and fail before its variables have values. */
    public void keepForRestoring() {
        ofLastInput = all;
    }

    /** Those of the last input that had no errors, from {@code first} on. */
    public List<Rebinding> ofLastInput(int first) {
        return ofLastInput.subList(first, ofLastInput.size());
    }
}
