package weft.jit.check.session;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.check.api.NameChange;
import weft.jit.check.dependency.Changes;
import weft.jit.check.dependency.DependencyGraph;
import weft.jit.check.dependency.Dependent;
import weft.jit.check.dependency.EntryPoints;
import weft.jit.check.dependency.Fact;
import weft.jit.check.dependency.LiveClosures;
import weft.jit.check.dependency.Report;
import weft.jit.check.dependency.Revisions;
import weft.jit.check.error.Problems;
import weft.jit.check.routine.BodyCache;
import weft.jit.tree.Program;
import weft.jit.types.DeclaredType;
import weft.jit.types.Routine;

/** The bodies that one input of a session has made stale. Each is revised, or else named in the {@link Report}. */
public final class StaleCode {

    private final BodyCache bodyCache;
    private final Changes changes;
    private final EntryPoints entryPoints;
    private final DependencyGraph graph;
    private final LiveClosures liveClosures;
    private final Report report;
    private final Revisions revisions;
    private final FreeFunctions freeFunctions;
    private final Reviser reviser;
    private final Program program;

    /**
     * The code to check again: true if a fact that it relied on has changed, false if it is only a retry of a failure.
     */
    private final SequencedMap<Dependent, Boolean> stale = new LinkedHashMap<>();

    /** For each body, the facts that this input has changed. A call that is under way still relies on the old ones. */
    private final Map<Dependent, Set<Fact>> broken = new LinkedHashMap<>();

    private final Set<Dependent> kept = new HashSet<>();

    public StaleCode(
            BodyCache bodyCache,
            Changes changes,
            EntryPoints entryPoints,
            DependencyGraph graph,
            LiveClosures liveClosures,
            Report report,
            Revisions revisions,
            FreeFunctions freeFunctions,
            Reviser reviser,
            Program program) {
        this.bodyCache = bodyCache;
        this.changes = changes;
        this.entryPoints = entryPoints;
        this.graph = graph;
        this.liveClosures = liveClosures;
        this.report = report;
        this.revisions = revisions;
        this.freeFunctions = freeFunctions;
        this.reviser = reviser;
        this.program = program;
    }

    void beginInput() {
        stale.clear();
        broken.clear();
        kept.clear();
    }

    void add(Dependent dependent, Routine routine, Fact fact) {
        if (!revisions.isCompiled(dependent)) {
            // A body that has no code yet need only be checked afresh when it is next asked for.
            if (!dependent.isNested()) {
                bodyCache.discard(routine);
                freeFunctions.wakeOwnerOf(routine);
            }
            graph.drop(dependent);
        } else if (fact instanceof Fact.AnyChangeTo) {
            stale.putIfAbsent(dependent, false);
        } else {
            stale.put(dependent, true);
            broken.computeIfAbsent(dependent, _ -> new LinkedHashSet<>()).add(fact);
        }
    }

    boolean reviseNext() {
        Map.Entry<Dependent, Boolean> next = stale.pollFirstEntry();
        if (next != null
                && next.getKey().subject() instanceof Dependent.Code code
                && revisions.isCurrent(code.routine())) {
            revise(next.getKey(), code, next.getValue());
        }
        return next != null;
    }

    private void revise(Dependent dependent, Dependent.Code code, boolean factChanged) {
        Routine routine = code.routine();
        String subject = Report.describe(routine);
        if (freeFunctions.isValueOfReplacedFunction(dependent)) {
            report.say(subject, "keeps the old " + routine.name() + ", since that is now a variable");
            return;
        }
        Problems problems = graph.attempt(dependent, own -> reviser.revise(dependent, code, own));
        String function = functionOf(routine);
        liveClosures.revised(routine, problems.failures() == 0);
        if (problems.failures() == 0) {
            if (kept.remove(dependent)) {
                report.withdrawNotice(subject);
            }
            if (function != null) {
                report.noteIfAbsent(function, NameChange.IN_PLACE);
                report.replaceChange(function, NameChange.KEPT, NameChange.IN_PLACE);
            }
        } else if (factChanged && !routine.is(Routine.Trait.FORWARDS) && !dependent.isTemporary(program)) {
            name(dependent, routine, problems);
        }
    }

    /** The name of the free function that a routine is, or stands in for; else null. */
    private @Nullable String functionOf(Routine routine) {
        return routine.is(Routine.Trait.CLOSURE) || revisions.ownerOf(routine) != null
                ? null
                : entryPoints.keyOf(routine).name();
    }

    private void name(Dependent dependent, Routine routine, Problems problems) {
        String subject = Report.describe(routine);
        String function = functionOf(routine);
        if (dependent.isNested()) {
            // No notice is needed if the enclosing function has one, or if a class was declared again: old code is
            // expected to keep the old class.
            if (!kept.contains(dependent.outermost()) && !changes.declaresTypeAgain()) {
                report.keepsWhereHeld(subject, problems);
            }
        } else {
            kept.add(dependent);
            report.keeps(subject, problems);
            DeclaredType owner = revisions.ownerOf(routine);
            String name = owner == null ? function : owner.toString();
            if (name != null) {
                report.noteIfAbsent(name, NameChange.KEPT);
            }
        }
    }

    /**
     * Reports a body as outdated, unless all that changed is a function that it calls through a redirected entry point.
     */
    private void noteOutdated(Dependent dependent, Set<Fact> facts) {
        if (dependent.subject() instanceof Dependent.Code code) {
            for (Fact fact : facts) {
                if (!(fact instanceof Fact.Binding(String name) && dependent.calls(name))) {
                    report.outdate(code.routine());
                }
                if (!revisions.isCurrent(code.routine()) && !(fact instanceof Fact.CallTarget)) {
                    graph.remove(dependent, fact);
                }
            }
        }
    }

    void finishInput() {
        broken.forEach(this::noteOutdated);
    }
}
