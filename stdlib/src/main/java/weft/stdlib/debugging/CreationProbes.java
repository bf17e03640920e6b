package weft.stdlib.debugging;

import java.util.ArrayList;
import java.util.List;
import weft.jit.tree.Rewrite;
import weft.jit.tree.Step;
import weft.jit.tree.Term;

/** Tells the observer of each new lock, channel or other primitive, so that it forgets what it knew of that address. */
final class CreationProbes extends Rewrite {
    private final Probes probes;

    CreationProbes(Probes probes) {
        this.probes = probes;
    }

    @Override
    protected Term term(Term term) {
        if (!(term instanceof Term.New)) {
            return super.term(term);
        }
        List<Step> steps = new ArrayList<>();
        Term object = Probes.hold(term, steps);
        steps.add(probes.call(Probe.CREATION, term.span(), object));
        return new Term.Sequence(steps, object, term.span());
    }
}
