package weft.stdlib.debugging;

import java.util.List;
import weft.jit.abi.LibraryName;
import weft.jit.hooks.Hooks;
import weft.jit.hooks.LanguageModule;
import weft.jit.source.Source;
import weft.jit.syntax.ast.Attribute;
import weft.jit.tree.Body;
import weft.jit.tree.Program;
import weft.jit.types.Routine;

/**
 * Adds the observer to the library, and probes to whatever is compiled. The library says by attributes which of its
 * functions handle a program's data, and which are concurrent primitives. The rest of it has no probes.
 */
public final class Probing implements LanguageModule {
    private final Source observer;
    private final Sites sites;
    private final boolean accesses;

    /** Without {@code accesses}, only uses of the concurrent primitives are probed, which is all that a trace needs. */
    public Probing(Source observer, Sites sites, boolean accesses) {
        this.observer = observer;
        this.sites = sites;
        this.accesses = accesses;
    }

    /** What the probes name in the runtime and the library. */
    public static List<LibraryName> libraryNames() {
        return LibraryName.all(Probe.values(), Access.values(), ProbeEncoding.values(), RawProbes.Known.values());
    }

    @Override
    public void teach(Hooks hooks) {
        hooks.library(observer);
        hooks.rewrite(this::rewrite);
    }

    private Body rewrite(Body body, Program program) {
        Routine routine = body.routine();
        if (routine.is(Routine.Trait.WORDS) || routine.has(Attribute.UNWATCHED)) {
            return body;
        }
        if (routine.is(Routine.Trait.LIBRARY)) {
            return accesses ? library(body, new Probes(program, null)) : body;
        }
        Probes probes = new Probes(program, sites);
        return new StepProbes(probes, accesses).body(accesses ? new AccessProbes(probes, routine).body(body) : body);
    }

    private static Body library(Body body, Probes probes) {
        if (body.routine().has(Attribute.SYNCHRONISES)) {
            return new CreationProbes(probes).body(body);
        }
        if (!body.routine().has(Attribute.WATCHED)) {
            return body;
        }
        Body watched = new RawProbes(probes).body(new AccessProbes(probes, body.routine()).body(body));
        return new CallbackProbes(probes).body(watched);
    }
}
