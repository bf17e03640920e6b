package weft.jit.check;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Rewrite;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.Routine;

/**
 * Keeps true, through a session, what the rules over typed trees found by looking into other functions. They are shown
 * the bodies that calls reach now, and whatever they look at is a fact that the inspected code relies on.
 */
final class Inspections {
    private final World world;
    private final Redefinitions redefinitions;

    Inspections(World world, Redefinitions redefinitions) {
        this.world = world;
        this.redefinitions = redefinitions;
    }

    /** The program as one inspection sees it. */
    final class View {
        private final Dependent dependent;
        private final Map<Routine, Body> seen = new HashMap<>();

        private View(Dependent dependent) {
            this.dependent = dependent;
        }

        Body bodyOf(Routine callee) {
            Body body = seen.get(callee);
            if (body == null) {
                dependent.relyOn(new Fact.Does(redefinitions.entries.keyOf(callee)));
                body = withNewestClosures(world.bodies.own(redefinitions.entries.reachedBy(callee)));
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
                            ? bodyOf(inner.routine())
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

    void inspect(Body body) {
        Dependent dependent = redefinitions.reliances.dependent(new Dependent.Inspection(body));
        try {
            inspect(body, dependent);
        } catch (CompileError error) {
            redefinitions.reliances.drop(dependent);
            throw error;
        }
        if (body.routine().is(Routine.Trait.ENTRY)) {
            redefinitions.reliances.own(body.routine(), dependent);
        }
    }

    /** Whether all the code that relied on what a callee does, running or not, is right with what it reaches now. */
    boolean stillPass(Entries.Key callee) {
        Problems problems = new Problems();
        for (Dependent dependent : redefinitions.reliances.of(new Fact.Does(callee))) {
            if (dependent.subject instanceof Dependent.Inspection(Body body)) {
                problems.attempt(() -> inspect(body, dependent));
            }
        }
        return problems.failures() == 0;
    }

    private void inspect(Body body, Dependent dependent) {
        View view = new View(dependent);
        world.bodies.applyRules(view.withNewestClosures(body), view);
    }
}
