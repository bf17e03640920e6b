package weft.jit.check.program;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import weft.jit.check.body.Bodies;
import weft.jit.check.dependency.CallKey;
import weft.jit.check.dependency.DependencyGraph;
import weft.jit.check.dependency.Dependent;
import weft.jit.check.dependency.EntryPoints;
import weft.jit.check.dependency.Fact;
import weft.jit.check.error.Problems;
import weft.jit.check.routine.BodyCache;
import weft.jit.check.routine.BodyProvider;
import weft.jit.check.scope.Mode;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Rewrite;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.Routine;

/**
 * Applies the {@link TreeRules}, and in a session keeps true what they found by looking into other functions. They are
 * shown the bodies that calls reach now, and whatever they look at is a fact that the inspected code relies on.
 */
public final class Inspections {

    private final Mode mode;
    private final EntryPoints entryPoints;
    private final DependencyGraph graph;
    private final Bodies bodies;
    private final CheckedProgram checkedProgram;
    private final TreeRules treeRules;

    public Inspections(
            Mode mode,
            EntryPoints entryPoints,
            DependencyGraph graph,
            Bodies bodies,
            CheckedProgram checkedProgram,
            TreeRules treeRules) {
        this.mode = mode;
        this.entryPoints = entryPoints;
        this.graph = graph;
        this.bodies = bodies;
        this.checkedProgram = checkedProgram;
        this.treeRules = treeRules;
    }

    /** The program as one inspection sees it. */
    private final class View implements BodyProvider {
        private final Dependent dependent;
        private final Map<Routine, Body> seen = new HashMap<>();

        private View(Dependent dependent) {
            this.dependent = dependent;
        }

        @Override
        public Body bodyOf(Routine callee) {
            return BodyCache.isProgramCode(callee) ? reachedBy(callee) : bodies.bodyOf(callee);
        }

        private Body reachedBy(Routine callee) {
            Body body = seen.get(callee);
            if (body == null) {
                dependent.relyOn(new Fact.CalleeBody(entryPoints.keyOf(callee)));
                body = withNewestClosures(bodies.bodyOf(entryPoints.reachedBy(callee)));
                seen.put(callee, body);
            }
            return body;
        }

        private Body withNewestClosures(Body body) {
            IdentityHashMap<Body, Body> replaced = new IdentityHashMap<>();
            Walk.terms(body.block(), term -> {
                if (term instanceof Term.Closure(Body inner, Span _)
                        && inner.routine().is(Routine.Trait.CLOSURE)) {
                    Body newest = inner.routine().is(Routine.Trait.PATCHABLE)
                            ? reachedBy(inner.routine())
                            : withNewestClosures(inner);
                    if (newest != inner) {
                        replaced.put(inner, newest);
                    }
                }
            });
            Rewrite substitution = new Rewrite() {
                @Override
                protected Term term(Term term) {
                    return term instanceof Term.Closure(Body inner, Span span)
                            ? new Term.Closure(replaced.getOrDefault(inner, inner), span)
                            : super.term(term);
                }
            };
            return replaced.isEmpty() ? body : substitution.body(body);
        }
    }

    /** Holds a program's function to the rules. */
    public void inspect(Body body) {
        if (body.routine().is(Routine.Trait.LIBRARY)) {
            return;
        }
        if (mode.isSession()) {
            inspectAndRecord(body);
        } else {
            treeRules.apply(body, checkedProgram);
        }
    }

    /** The same in a session, even for the body of a function value. */
    public void inspectAndRecord(Body body) {
        Dependent dependent = graph.dependent(new Dependent.Inspection(body));
        try {
            inspect(body, dependent);
        } catch (CompileError error) {
            graph.drop(dependent);
            throw error;
        }
        if (body.routine().is(Routine.Trait.ENTRY)) {
            graph.own(body.routine(), dependent);
        }
    }

    /** Whether all the code that relied on what a callee does, running or not, is right with what it reaches now. */
    boolean stillPass(CallKey callee) {
        Problems problems = new Problems();
        for (Dependent dependent : graph.of(new Fact.CalleeBody(callee))) {
            if (dependent.subject() instanceof Dependent.Inspection(Body body)) {
                problems.attempt(() -> inspect(body, dependent));
            }
        }
        return problems.failures() == 0;
    }

    private void inspect(Body body, Dependent dependent) {
        View view = new View(dependent);
        treeRules.apply(view.withNewestClosures(body), checkedProgram.showing(view));
    }
}
