package weft.stdlib.debugging;

import java.util.ArrayList;
import java.util.List;
import weft.jit.source.Span;
import weft.jit.tree.Rewrite;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Routine;

/**
 * Saves and restores a task's current site around each call from the library to the program's code, whose probes change
 * it. The library's later accesses are then still reported at the program's call of the library.
 */
final class CallbackProbes extends Rewrite {
    private final Probes probes;

    CallbackProbes(Probes probes) {
        this.probes = probes;
    }

    @Override
    protected Term term(Term term) {
        Term call = super.term(term);
        if (!mayRunProgram(call)) {
            return call;
        }
        Span span = call.span();
        List<Step> steps = new ArrayList<>();
        Term site = Probes.hold(new Term.Call(probes.program().routine(Probe.CURRENT_SITE), List.of(), span), steps);
        Term result = Probes.result(call, steps);
        steps.add(probes.call(Probe.SITE, span, site));
        return new Term.Sequence(steps, result, span);
    }

    private static boolean mayRunProgram(Term term) {
        return switch (term) {
            case Term.CallValue _, Term.Dispatch _ -> true;
            case Term.CallAddress call -> !call.foreign();
            case Term.Call call -> !call.routine().is(Routine.Trait.LIBRARY);
            default -> false;
        };
    }
}
