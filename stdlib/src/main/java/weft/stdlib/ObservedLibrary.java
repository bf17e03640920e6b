package weft.stdlib;

import java.util.ArrayList;
import java.util.List;
import weft.jit.Compiler;
import weft.jit.abi.LibraryName;
import weft.jit.code.ObjectCode;
import weft.jit.hooks.LanguageModule;
import weft.jit.source.SourceLoader;
import weft.runtime.RuntimeNames;
import weft.stdlib.debugging.Probing;
import weft.stdlib.debugging.Sites;

/** The same runtime and library, built with the observer that finds races, draws schedules and records traces. */
public final class ObservedLibrary {
    static final String IMAGE = "observed.image";

    static final Edition.Recipe RECIPE = new Edition.Recipe() {
        @Override
        public List<LanguageModule> modules(LibrarySources.Shelf shelf) {
            return modulesOf(shelf, new Sites(), true);
        }

        @Override
        public List<LibraryName> names() {
            List<LibraryName> names = new ArrayList<>(StandardLibrary.RECIPE.names());
            names.addAll(RuntimeNames.ofObserver());
            names.addAll(Probing.libraryNames());
            return names;
        }
    };

    private static final class Loaded {
        static final Edition EDITION = new Edition(IMAGE, RECIPE);
        static final ObjectCode CODE = EDITION.decode();
    }

    private ObservedLibrary() {}

    public static ObjectCode code() {
        return Loaded.CODE;
    }

    /**
     * A compiler whose programs run only on {@link #code}.
     *
     * @param sites learns where the probes are
     * @param accesses whether to probe memory too, as races and schedules need
     */
    public static Compiler compiler(
            SourceLoader programs, List<LanguageModule> added, boolean optimise, Sites sites, boolean accesses) {
        List<LanguageModule> modules = new ArrayList<>(modulesOf(Loaded.EDITION, sites, accesses));
        modules.addAll(added);
        return Loaded.EDITION.compiler(programs, modules, StandardLibrary.options(optimise));
    }

    private static List<LanguageModule> modulesOf(LibrarySources.Shelf shelf, Sites sites, boolean accesses) {
        return List.of(
                StandardLibrary.concurrency(shelf), new Probing(shelf.index("runtime/observer.lx"), sites, accesses));
    }
}
