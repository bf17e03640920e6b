package weft.stdlib;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import weft.jit.Compiler;
import weft.jit.code.ObjectCode;
import weft.jit.hooks.LanguageModule;
import weft.jit.image.Image;
import weft.jit.pipeline.Catalog;
import weft.jit.pipeline.Pipeline;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;
import weft.runtime.host.Libraries;
import weft.stdlib.concurrency.Concurrency;

/** The compiled runtime and library, and compilers for programs that run on them. */
public final class StandardLibrary {
    private static final Pipeline.Options OPTIONS = new Pipeline.Options(true, Compiler.class.desiredAssertionStatus());

    /** The build leaves this resource beside the class. */
    static final String IMAGE = "library.image";

    private static final class Loaded {
        static final Image IMAGE = new Image(imageBytes());
    }

    /** Apart from the image, so that a compiler need not wait for the code to be decoded. */
    private static final class Decoded {
        static final ObjectCode CODE = Loaded.IMAGE.code();
    }

    private static final LibrarySources.Shelf PACKED = StandardLibrary::source;

    private StandardLibrary() {}

    public static ObjectCode code() {
        return Decoded.CODE;
    }

    /** A file of the runtime or the library, by the name that positions give it. */
    public static Source source(String name) throws IOException {
        return Loaded.IMAGE.source(name).orElseThrow(() -> new FileNotFoundException("no such file: " + name));
    }

    public static Compiler compiler(SourceLoader programs) {
        return compiler(programs, OPTIONS);
    }

    /** A compiler that is taught by these modules alone, among which {@link #concurrency} need not be. */
    public static Compiler compiler(SourceLoader programs, List<LanguageModule> modules, boolean optimise) {
        return compiler(
                new LibrarySources(PACKED, programs),
                modules,
                Loaded.IMAGE.catalog(),
                new Pipeline.Options(optimise, OPTIONS.verify()));
    }

    public static LanguageModule concurrency() {
        return concurrency(PACKED);
    }

    private static LanguageModule concurrency(LibrarySources.Shelf shelf) {
        return new Concurrency(shelf.index("stdlib/concurrency.lx"));
    }

    public static Compiler compiler(SourceLoader programs, Pipeline.Options options) {
        return compiler(new LibrarySources(PACKED, programs), List.of(concurrency()), Loaded.IMAGE.catalog(), options);
    }

    /** Where the classes were built without the image, as an IDE may do, the library is compiled now. */
    private static byte[] imageBytes() {
        try (InputStream in = StandardLibrary.class.getResourceAsStream(IMAGE)) {
            return in == null ? compileImage() : in.readAllBytes();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static byte[] compileImage() {
        Catalog catalog = new Catalog();
        SourceLoader none = (_, path) -> {
            throw new IOException("no such file: " + path);
        };
        List<Source> read = new ArrayList<>();
        LibrarySources.Shelf shelf = name -> {
            read.add(LibrarySources.fromClassPath(name));
            return read.getLast();
        };
        Compiler compiler = compiler(new LibrarySources(shelf, none), List.of(concurrency(shelf)), catalog, OPTIONS);
        return Image.write(compiler.compileLibrary(), catalog, read);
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
