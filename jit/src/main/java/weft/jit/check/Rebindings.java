package weft.jit.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeFunction;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Global;
import weft.jit.types.Routine;

/**
 * The variables of a session that take a name from something else. Such a name changes hands only when the declaration
 * has its value, which the input reports as it runs: until then earlier code keeps the old meaning, and if the input
 * fails first, the name gets that back. What a replaced variable holds is released once no code can reach it.
 */
final class Rebindings {
    /** @param old null if the name was the library's */
    record Rebinding(
            Namespace namespace, Name name, @Nullable Symbol old) {
        /** The variable that it leaves with something to release. That of {@code _} is emptied where it is shown. */
        @Nullable
        Global orphan() {
            return old instanceof Symbol.GlobalVariable(Global global, Span _)
                            && global.type().counted()
                            && !name.text().equals("_")
                    ? global
                    : null;
        }
    }

    private final World world;
    private final Redefinitions redefinitions;
    private final Map<Global, Rebinding> orphans = new LinkedHashMap<>();
    private List<Rebinding> all = new ArrayList<>();
    private final Map<Fact, Integer> counts = new HashMap<>();
    private List<Map<Routine, Routine>> stages = new ArrayList<>();
    private final Map<Routine, Integer> lastStages = new HashMap<>();
    private int reported;

    Rebindings(World world, Redefinitions redefinitions) {
        this.world = world;
        this.redefinitions = redefinitions;
    }

    void beginInput() {
        all = new ArrayList<>();
        stages = new ArrayList<>(List.of(new LinkedHashMap<>()));
        counts.clear();
        lastStages.clear();
        reported = 0;
    }

    /** This input's, in the order in which it reaches them. */
    List<Rebinding> all() {
        return all;
    }

    boolean hasOrphans() {
        return !orphans.isEmpty();
    }

    /** Notes that something other than a variable has taken a name, which it does before the input runs. */
    void replaced(Rebinding rebinding) {
        Global orphan = rebinding.orphan();
        if (orphan != null) {
            world.journal.put(orphans, orphan, rebinding);
        }
    }

    void add(Rebinding rebinding) {
        all.add(rebinding);
        stages.add(new LinkedHashMap<>());
        counts.put(bindingOf(rebinding.namespace(), rebinding.name()), all.size());
        replaced(rebinding);
    }

    void undone(Rebinding rebinding) {
        Global orphan = rebinding.orphan();
        if (orphan != null) {
            world.journal.remove(orphans, orphan);
        }
    }

    /** Adds the steps that follow a declaration once it has its value. */
    void report(Context cx, Span span) {
        if (reported == all.size()) {
            return;
        }
        cx.add(new Step.Evaluate(
                Calls.library(cx, RuntimeFunction.REPORT_DECLARED, span, Constants.of(all.size(), span))));
        for (Rebinding rebinding : all.subList(reported, all.size())) {
            Global orphan = rebinding.orphan();
            if (orphan != null
                    && redefinitions.reliances.of(new Fact.Held(orphan)).isEmpty()) {
                release(cx, orphan, span);
            }
        }
        reported = all.size();
    }

    boolean includes(Namespace namespace, Name name) {
        return counts.containsKey(bindingOf(namespace, name));
    }

    /** Puts a redirect off until each variable that its target relies on has taken its name. */
    void schedule(Routine entry, Routine target, Set<Fact> facts) {
        int needed = facts.stream()
                .mapToInt(fact -> counts.getOrDefault(fact, 0))
                .max()
                .orElse(0);
        stages.get(lastStages.merge(entry, needed, Math::max)).put(entry, target);
    }

    /** This input's redirects: first those for before it runs, then those for after each rebinding. */
    List<Map<Routine, Routine>> stages() {
        return stages;
    }

    private static Fact bindingOf(Namespace namespace, Name name) {
        return new Fact.Binding(namespace.qualify(name.text()));
    }

    /** The replaced variables that no code can reach, given the symbols of the routines that may be running. */
    List<Global> unreachable(Predicate<String> running) {
        List<Global> found = new ArrayList<>();
        for (Global orphan : orphans.keySet()) {
            Set<Routine> users = new HashSet<>();
            if (!canStart(new Fact.Held(orphan), users)
                    && users.stream().map(Routine::symbol).noneMatch(running)) {
                found.add(orphan);
            }
        }
        return found;
    }

    /** Whether a new call can lead to code that relies on a fact. Otherwise {@code users} gets all the code that does. */
    private boolean canStart(Fact fact, Set<Routine> users) {
        Revisions revisions = redefinitions.revisions;
        for (Dependent dependent : redefinitions.reliances.of(fact)) {
            if (dependent.subject instanceof Dependent.Code(Routine routine, Closures.Lambda _)
                    && revisions.isCompiled(dependent)
                    && users.add(routine)
                    && redefinitions.entries.isTarget(routine)
                    && !revisions.isTemporary(dependent)
                    && (revisions.isWanted(routine)
                            || revisions.ownerOf(routine) != null
                            || canStart(new Fact.Reaches(redefinitions.entries.keyOf(routine)), users))) {
                return true;
            }
        }
        return false;
    }

    void release(Context cx, Global orphan, Span span) {
        world.journal.remove(orphans, orphan);
        cx.add(new Step.Assign(new Place.OfGlobal(orphan), new Term.Constant(0, orphan.type(), span), span));
    }
}
