package weft.stdlib;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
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

    private StandardLibrary() {}

    public static ObjectCode code() {
        return Decoded.CODE;
    }

    /** A file of the runtime or the library, by the name that positions give it. */
    public static Source source(String name) throws IOException {
        return LibrarySources.read(name);
    }

    public static Compiler compiler(SourceLoader programs) {
        return compiler(programs, OPTIONS);
    }

    /** A compiler that is taught by these modules alone, among which {@link #concurrency} need not be. */
    public static Compiler compiler(SourceLoader programs, List<LanguageModule> modules, boolean optimise) {
        return compiler(programs, modules, Loaded.IMAGE.catalog(), new Pipeline.Options(optimise, OPTIONS.verify()));
    }

    public static LanguageModule concurrency() {
        return new Concurrency(LibrarySources.index("stdlib/concurrency.lx"));
    }

    public static Compiler compiler(SourceLoader programs, Pipeline.Options options) {
        return compiler(programs, List.of(concurrency()), Loaded.IMAGE.catalog(), options);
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
        return Image.write(
                compiler(none, List.of(concurrency()), catalog, OPTIONS).compileLibrary(), catalog);
    }

    private static Compiler compiler(
            SourceLoader programs, List<LanguageModule> modules, Catalog catalog, Pipeline.Options options) {
        List<Source> library =
                List.of(LibrarySources.index("runtime/runtime.lx"), LibrarySources.index("stdlib/library.lx"));
        Compiler compiler = new Compiler(library, modules, new LibrarySources(programs), catalog, options);
        compiler.setForeignLibraries(new Libraries());
        return compiler;
    }
}
