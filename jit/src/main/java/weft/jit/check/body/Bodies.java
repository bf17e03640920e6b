package weft.jit.check.body;

import java.util.List;
import weft.jit.check.dependency.DependencyGraph;
import weft.jit.check.dependency.Dependent;
import weft.jit.check.dependency.Recorder;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.routine.BodyCache;
import weft.jit.check.routine.BodyProvider;
import weft.jit.check.routine.Origin;
import weft.jit.check.routine.Routines;
import weft.jit.check.routine.Use;
import weft.jit.check.scope.Scope;
import weft.jit.tree.Body;
import weft.jit.types.Routine;

/** Checks each routine's body once, when it is first asked for. */
public final class Bodies implements BodyProvider {

    private final BodyCache bodyCache;
    private final Routines routines;
    private final DependencyGraph graph;
    private final Recorder recorder;
    private final Functions functions;

    public Bodies(
            BodyCache bodyCache, Routines routines, DependencyGraph graph, Recorder recorder, Functions functions) {
        this.bodyCache = bodyCache;
        this.routines = routines;
        this.graph = graph;
        this.recorder = recorder;
        this.functions = functions;
    }

    /** A routine's own body, even if its calls are now redirected. */
    @Override
    public Body bodyOf(Routine routine) {
        return check(routine).body();
    }

    public List<Use> usesOf(Routine routine) {
        return check(routine).uses();
    }

    public BodyCache.CheckedBody check(Routine routine) {
        BodyCache.CheckedBody known = bodyCache.find(routine);
        if (known != null) {
            return known;
        }
        Origin origin = routines.origin(routine);
        Scope scope = recorder.recording(origin.scope(), new Dependent.Code(routine, null));
        FunctionContext cx = FunctionContext.ofRoutine(scope, routine);
        cx.problems().attempt(() -> functions.write(cx, routine, origin.source()));
        Dependent dependent = Dependent.of(scope);
        if (dependent != null && cx.problems().failures() > 0) {
            graph.drop(dependent);
        } else if (dependent != null) {
            recorder.checked(routine, dependent);
        }
        cx.problems().throwIfAny();
        return bodyCache.add(cx.finish(routine), cx.uses());
    }
}
