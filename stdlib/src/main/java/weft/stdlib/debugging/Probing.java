package weft.stdlib.debugging;

import java.util.Set;
import weft.jit.hooks.Hooks;
import weft.jit.hooks.LanguageModule;
import weft.jit.source.Source;
import weft.jit.tree.Body;
import weft.jit.tree.Program;
import weft.jit.types.Routine;

/** Adds the observer to the library, and probes to whatever is compiled. */
public final class Probing implements LanguageModule {
    /** The parts of the library whose accesses count as the program's own: its collections. */
    private static final Set<String> COLLECTIONS = Set.of(
            "runtime/core/arrays.lx", "stdlib/library/list.lx", "stdlib/library/tables.lx", "stdlib/library/sort.lx");

    private final Source observer;
    private final Sites sites;
    private final boolean accesses;

    /** Without {@code accesses}, only uses of the concurrent primitives are probed, which is all that a trace needs. */
    public Probing(Source observer, Sites sites, boolean accesses) {
        this.observer = observer;
        this.sites = sites;
        this.accesses = accesses;
    }

    @Override
    public void teach(Hooks hooks) {
        hooks.library(observer);
        hooks.rewrite(this::rewrite);
    }

    private Body rewrite(Body body, Program program) {
        Routine routine = body.routine();
        if (routine.is(Routine.Trait.WORDS) || routine.is(Routine.Trait.UNCHECKED)) {
            return body;
        }
        if (routine.is(Routine.Trait.LIBRARY)) {
            boolean watched =
                    accesses && COLLECTIONS.contains(routine.span().source().name());
            return watched ? new AccessProbes(new Probes(program, null), routine).body(body) : body;
        }
        Probes probes = new Probes(program, sites);
        return new StepProbes(probes, accesses).body(accesses ? new AccessProbes(probes, routine).body(body) : body);
    }
}
