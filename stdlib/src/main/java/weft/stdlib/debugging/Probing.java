package weft.stdlib.debugging;

import java.util.List;
import weft.jit.abi.LibraryName;
import weft.jit.hooks.Hooks;
import weft.jit.hooks.LanguageModule;
import weft.jit.source.Source;
import weft.jit.tree.Body;
import weft.jit.tree.Program;
import weft.jit.types.Routine;

/** Adds the observer to the library, and probes to whatever is compiled. */
public final class Probing implements LanguageModule {
    /**
     * The parts of the library that handle a program's data, and whose accesses count as the program's own. Only a function
     * that is marked {@code @unwatched}, because it means to race, is left out.
     */
    private static final List<String> WATCHED = List.of("runtime/core/", "stdlib/library/");

    static final String PRIMITIVES = "stdlib/concurrency/";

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
        if (routine.is(Routine.Trait.WORDS) || routine.annotation("unwatched") != null) {
            return body;
        }
        if (routine.is(Routine.Trait.LIBRARY)) {
            return accesses ? library(body, new Probes(program, null)) : body;
        }
        Probes probes = new Probes(program, sites);
        return new StepProbes(probes, accesses).body(accesses ? new AccessProbes(probes, routine).body(body) : body);
    }

    private static Body library(Body body, Probes probes) {
        String file = body.routine().span().source().name();
        if (file.startsWith(PRIMITIVES)) {
            return new BirthProbes(probes).body(body);
        }
        if (WATCHED.stream().noneMatch(file::startsWith)) {
            return body;
        }
        Body watched = new RawProbes(probes).body(new AccessProbes(probes, body.routine()).body(body));
        return new CallbackProbes(probes).body(watched);
    }
}
