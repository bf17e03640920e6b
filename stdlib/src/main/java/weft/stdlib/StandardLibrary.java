package weft.stdlib;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import weft.jit.Compiler;
import weft.jit.abi.LibraryName;
import weft.jit.code.ObjectCode;
import weft.jit.hooks.LanguageModule;
import weft.jit.pipeline.Catalog;
import weft.jit.pipeline.Pipeline;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;
import weft.runtime.RuntimeNames;
import weft.runtime.host.Libraries;
import weft.stdlib.concurrency.Concurrency;

/** The compiled runtime and library, and compilers for programs that run on them. */
public final class StandardLibrary {
    static final String IMAGE = "library.image";

    static final Edition.Recipe RECIPE = new Edition.Recipe() {
        @Override
        public List<LanguageModule> modules(LibrarySources.Shelf shelf) {
            return List.of(concurrency(shelf));
        }

        @Override
        public List<LibraryName> names() {
            List<LibraryName> names = new ArrayList<>(RuntimeNames.ofMachine());
            names.addAll(Concurrency.libraryNames());
            return names;
        }
    };

    private static final class Loaded {
        static final Edition EDITION = new Edition(IMAGE, RECIPE);
    }

    /** Apart from the image, so that a compiler need not wait for the code to be decoded. */
    private static final class Decoded {
        static final ObjectCode CODE = Loaded.EDITION.decode();
    }

    private StandardLibrary() {}

    public static ObjectCode code() {
        return Decoded.CODE;
    }

    /** A file of the runtime or the library, by the name that positions give it. */
    public static Source source(String name) throws IOException {
        return Loaded.EDITION.read(name);
    }

    public static Compiler compiler(SourceLoader programs) {
        return compiler(programs, options(true));
    }

    public static Compiler compiler(SourceLoader programs, Pipeline.Options options) {
        return Loaded.EDITION.compiler(programs, List.of(concurrency()), options);
    }

    /** A compiler that is taught by these modules alone, among which {@link #concurrency} need not be. */
    public static Compiler compiler(SourceLoader programs, List<LanguageModule> modules, boolean optimise) {
        return Loaded.EDITION.compiler(programs, modules, options(optimise));
    }

    public static LanguageModule concurrency() {
        return concurrency(Loaded.EDITION);
    }

    static LanguageModule concurrency(LibrarySources.Shelf shelf) {
        return new Concurrency(shelf.index("stdlib/concurrency.lx"));
    }

    static Pipeline.Options options(boolean optimise) {
        return new Pipeline.Options(optimise, Compiler.class.desiredAssertionStatus());
    }

    static Compiler compiler(
            LibrarySources sources, List<LanguageModule> modules, Catalog catalog, Pipeline.Options options) {
        List<Source> library = List.of(
                sources.shelf().index("runtime/runtime.lx"), sources.shelf().index("stdlib/library.lx"));
        Compiler compiler = new Compiler(library, modules, sources, catalog, options);
        compiler.setForeignLibraries(new Libraries());
        return compiler;
    }
}
