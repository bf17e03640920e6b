package weft.jit.check.session;

import java.util.List;
import java.util.Objects;
import weft.jit.check.body.Bodies;
import weft.jit.check.dependency.Dependent;
import weft.jit.check.dependency.EntryPoints;
import weft.jit.check.dependency.Recorder;
import weft.jit.check.dependency.Revisions;
import weft.jit.check.error.Problems;
import weft.jit.check.expression.Closures;
import weft.jit.check.program.CallGraph;
import weft.jit.check.program.Inspections;
import weft.jit.check.program.Redirects;
import weft.jit.check.routine.Routines;
import weft.jit.check.routine.Use;
import weft.jit.types.Routine;

/** Checks a stale routine's text again, under the newest definitions, to make a revision that takes its place. */
public final class Reviser {

    private final Routines routines;
    private final EntryPoints entryPoints;
    private final Recorder recorder;
    private final Revisions revisions;
    private final Closures closures;
    private final Bodies bodies;
    private final CallGraph callGraph;
    private final Inspections inspections;
    private final Redirects redirects;

    public Reviser(
            Routines routines,
            EntryPoints entryPoints,
            Recorder recorder,
            Revisions revisions,
            Closures closures,
            Bodies bodies,
            CallGraph callGraph,
            Inspections inspections,
            Redirects redirects) {
        this.routines = routines;
        this.entryPoints = entryPoints;
        this.recorder = recorder;
        this.revisions = revisions;
        this.closures = closures;
        this.bodies = bodies;
        this.callGraph = callGraph;
        this.inspections = inspections;
        this.redirects = redirects;
    }

    /** The revision is installed unless there are problems. */
    void revise(Dependent dependent, Dependent.Code stale, Problems problems) {
        Routine old = stale.routine();

        if (entryPoints.isNewest(old)) {
            redirects.install(old);
        }
        Routine revision = revisions.revise(old);
        if (stale.lambda() != null) {
            closures.checkAgain(stale.lambda(), revision);
            Objects.requireNonNull(recorder.dependentOf(revision)).takeOverFrom(dependent);
        } else {
            routines.register(revision, routines.origin(old));
        }
        if (!old.is(Routine.Trait.CLOSURE)) {
            callGraph.complete(List.of(new Use(revision, old.span())), problems);
            return;
        }
        if (stale.lambda() == null) {
            inspections.inspectAndRecord(bodies.bodyOf(revision));
        }
        // A closure is inspected as a part of the function around it, when that is asked to accept the new body.
        callGraph.complete(bodies.usesOf(revision), problems);
        if (problems.failures() == 0) {
            redirects.install(revision);
        }
    }
}
