package weft.jit.check;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.types.ClassType;
import weft.jit.types.Routine;

/** The bodies that one input of a session has made stale. Each is revised, or else named in the {@link Report}. */
final class StaleCode {
    private final World world;
    private final Redefinitions redefinitions;
    private final Reliances reliances;
    private final Revisions revisions;
    private final Entries entries;

    /** The code to revise, and whether a fact has changed under it, as against its being tried again. */
    private final SequencedMap<Dependent, Boolean> stale = new LinkedHashMap<>();

    /** The facts that this input has changed under each body, which a call that is under way goes on relying on. */
    private final Map<Dependent, Set<Fact>> broken = new LinkedHashMap<>();

    private final Set<Dependent> kept = new HashSet<>();
    private boolean declaresTypeAgain;

    StaleCode(World world, Redefinitions redefinitions) {
        this.world = world;
        this.redefinitions = redefinitions;
        this.reliances = redefinitions.reliances;
        this.revisions = redefinitions.revisions;
        this.entries = redefinitions.entries;
    }

    void noteTypeDeclaredAgain() {
        declaresTypeAgain = true;
    }

    void add(Dependent dependent, Routine routine, Fact fact) {
        if (!revisions.isCompiled(dependent)) {
            // A body that has no code yet need only be checked afresh when it is next asked for.
            if (dependent.outer == null) {
                world.bodies.discard(routine);
                redefinitions.functions.wakeOwnerOf(routine);
            }
            reliances.drop(dependent);
        } else if (fact instanceof Fact.Untouched) {
            stale.putIfAbsent(dependent, false);
        } else {
            stale.put(dependent, true);
            broken.computeIfAbsent(dependent, _ -> new LinkedHashSet<>()).add(fact);
        }
    }

    boolean reviseNext() {
        Map.Entry<Dependent, Boolean> next = stale.pollFirstEntry();
        if (next != null
                && next.getKey().subject instanceof Dependent.Code code
                && revisions.isWanted(code.routine())) {
            revise(next.getKey(), code, next.getValue());
        }
        return next != null;
    }

    private void revise(Dependent dependent, Dependent.Code code, boolean isNews) {
        Routine routine = code.routine();
        String subject = Report.describe(routine);
        if (redefinitions.functions.isValueOfReplacedFunction(dependent)) {
            redefinitions.report.say(subject, "keeps the old " + routine.name() + ", since that is now a variable");
            return;
        }
        Problems problems = reliances.attempt(dependent, own -> revisions.revise(dependent, code, own));
        String function = functionOf(routine);
        redefinitions.closures.revised(routine, problems.failures() == 0);
        if (problems.failures() == 0) {
            if (kept.remove(dependent)) {
                redefinitions.report.follows(subject);
            }
            if (function != null) {
                redefinitions.report.namings.merge(
                        function, Naming.IN_PLACE, (was, now) -> was == Naming.KEPT ? now : was);
            }
        } else if (isNews && !routine.is(Routine.Trait.FORWARDS) && !revisions.isTemporary(dependent)) {
            name(dependent, routine, problems);
        }
    }

    /** The name of the free function that a routine is, or stands in for; else null. */
    private @Nullable String functionOf(Routine routine) {
        return routine.is(Routine.Trait.CLOSURE) || revisions.ownerOf(routine) != null
                ? null
                : entries.keyOf(routine).name();
    }

    private void name(Dependent dependent, Routine routine, Problems problems) {
        String subject = Report.describe(routine);
        String function = functionOf(routine);
        if (dependent.outer != null) {
            // The function that made it answers for later closures, and a class that is declared again leaves old code
            // be.
            if (!kept.contains(dependent.outermost()) && !declaresTypeAgain) {
                redefinitions.report.keepsWhereHeld(subject, problems);
            }
        } else {
            kept.add(dependent);
            redefinitions.report.keeps(subject, problems);
            ClassType owner = revisions.ownerOf(routine);
            if (function != null || owner != null) {
                redefinitions.report.namings.putIfAbsent(owner == null ? function : owner.toString(), Naming.KEPT);
            }
        }
    }

    /** Code that calls a function is as good as new when that changes, provided that the entry is redirected. */
    private void noteOutdated(Dependent dependent, Set<Fact> facts) {
        if (dependent.subject instanceof Dependent.Code code) {
            for (Fact fact : facts) {
                if (!(fact instanceof Fact.Binding(String name) && dependent.calls(name))) {
                    redefinitions.report.outdate(code.routine());
                }
                if (!revisions.isWanted(code.routine()) && !(fact instanceof Fact.Reaches)) {
                    reliances.remove(dependent, fact);
                }
            }
        }
    }

    /** For calls that no longer fit the function that they name, and so go on reaching the old one. */
    void outdateCalls(Entries.Key key) {
        revisions.versionsOf(entries.newest(key)).forEach(redefinitions.report::outdate);
        for (Dependent caller : reliances.of(new Fact.Reaches(key))) {
            if (caller.subject instanceof Dependent.Code code) {
                redefinitions.report.outdate(code.routine());
            }
        }
    }

    void finishInput() {
        broken.forEach(this::noteOutdated);
    }
}
