package weft.stdlib.concurrency;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import weft.jit.escape.Escapes;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Program;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Finds the functions that {@link GuardCheck} has to look at. */
final class GuardSearch {
    /** Routines that are known to pass no local object to a guard. */
    private final Set<Routine> passNoLocal = new HashSet<>();
    /** Routines that are known to pass no object at all to a function that uses a guard. */
    private final Set<Routine> passNoObject = new HashSet<>();

    /** Whether a function, or any to which it can pass a local object, uses a guard of one. */
    boolean finds(Body body, Program program, LocalClasses locals) {
        // A closure that hands out a local object can be passed on in an object of any type.
        boolean capturesLocal = termsOf(body).stream()
                .anyMatch(term -> term instanceof Term.Closure closure
                        && locals.carries(closure.type())
                        && closure.body().captures().stream().anyMatch(each -> locals.carries(each.type())));
        return capturesLocal
                ? search(body, program, locals, Escapes::canEscape, passNoObject)
                : search(body, program, locals, locals::carries, passNoLocal);
    }

    private static boolean search(
            Body body, Program program, LocalClasses locals, Predicate<Type> followed, Set<Routine> cleared) {
        Set<Routine> seen = new HashSet<>();
        Deque<Body> work = new ArrayDeque<>(List.of(body));
        while (!work.isEmpty()) {
            for (Term term : termsOf(work.poll())) {
                if (locals.reachesGuard(term.type())) {
                    return true;
                }
                if (term instanceof Term.Call(Routine callee, List<Term> _, Span _)
                        && !callee.is(Routine.Trait.LIBRARY)
                        && !callee.is(Routine.Trait.EXTERN)
                        && callee.type().parameters().stream().anyMatch(slot -> followed.test(slot.type()))
                        && !cleared.contains(callee)
                        && seen.add(callee)) {
                    work.add(program.body(callee));
                }
            }
        }
        if (seen.stream().noneMatch(callee -> callee.is(Routine.Trait.PATCHABLE))) {
            cleared.addAll(seen);
        }
        return false;
    }

    private static List<Term> termsOf(Body body) {
        List<Term> terms = new ArrayList<>();
        Walk.bodies(body, each -> Walk.terms(each.block(), terms::add));
        return terms;
    }
}
