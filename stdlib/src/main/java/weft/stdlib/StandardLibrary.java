package weft.stdlib;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import weft.jit.Compiler;
import weft.jit.code.ObjectCode;
import weft.jit.pipeline.Catalog;
import weft.jit.pipeline.Pipeline;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;
import weft.stdlib.concurrency.Concurrency;

/** The compiled runtime and library, and compilers for programs that run on them. */
public final class StandardLibrary {
    private static final Pipeline.Options OPTIONS = new Pipeline.Options(true, Compiler.class.desiredAssertionStatus());

    /** Compiled when first needed, once. */
    private static final class Compiled {
        static final ObjectCode CODE;
        static final byte[] CATALOG;

        static {
            Catalog catalog = new Catalog();
            SourceLoader none = (_, path) -> {
                throw new IOException("no such file: " + path);
            };
            CODE = compiler(none, catalog, OPTIONS).compileLibrary();
            CATALOG = catalog.toBytes();
        }
    }

    private StandardLibrary() {}

    public static ObjectCode code() {
        return Compiled.CODE;
    }

    /** A file of the runtime or the library, by the name that positions give it. */
    public static Source source(String name) throws IOException {
        return LibrarySources.read(name);
    }

    public static Compiler compiler(SourceLoader programs) {
        return compiler(programs, OPTIONS);
    }

    public static Compiler compiler(SourceLoader programs, Pipeline.Options options) {
        return compiler(programs, Catalog.read(ByteBuffer.wrap(Compiled.CATALOG)), options);
    }

    private static Compiler compiler(SourceLoader programs, Catalog catalog, Pipeline.Options options) {
        return new Compiler(
                LibrarySources.indexes(), List.of(new Concurrency()), new LibrarySources(programs), catalog, options);
    }
}
