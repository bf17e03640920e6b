package weft.stdlib;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import weft.jit.Compiler;
import weft.jit.abi.LibraryName;
import weft.jit.code.ObjectCode;
import weft.jit.hooks.LanguageModule;
import weft.jit.image.Image;
import weft.jit.pipeline.Catalog;
import weft.jit.pipeline.Pipeline;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;

/** One build of the runtime and the library, from the image that Weft's own build leaves beside this class. */
final class Edition implements LibrarySources.Shelf {
    /** What sets one edition apart from another. */
    interface Recipe {
        /** The modules that are part of it, given where its files are. */
        List<LanguageModule> modules(LibrarySources.Shelf shelf);

        /** What Java outside the compiler names in its lx. */
        default List<LibraryName> names() {
            return List.of();
        }
    }

    private final Image image;

    /** Where the classes were built without the image, as an IDE may do, the library is compiled now. */
    Edition(String resource, Recipe recipe) {
        try (InputStream in = Edition.class.getResourceAsStream(resource)) {
            image = new Image(in == null ? compile(recipe) : in.readAllBytes());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static byte[] compile(Recipe recipe) {
        Catalog catalog = new Catalog();
        SourceLoader none = (_, path) -> {
            throw new IOException("no such file: " + path);
        };
        List<Source> read = new ArrayList<>();
        LibrarySources.Shelf shelf = name -> {
            read.add(LibrarySources.fromClassPath(name));
            return read.getLast();
        };
        Compiler compiler = StandardLibrary.compiler(
                new LibrarySources(shelf, none), recipe.modules(shelf), catalog, StandardLibrary.options(true));
        compiler.checkLibrary(recipe.names());
        return Image.write(compiler.compileLibrary(), catalog, read);
    }

    ObjectCode decode() {
        return image.code();
    }

    @Override
    public Source read(String name) throws IOException {
        return image.source(name).orElseThrow(() -> new FileNotFoundException("no such file: " + name));
    }

    Compiler compiler(SourceLoader programs, List<LanguageModule> modules, Pipeline.Options options) {
        return StandardLibrary.compiler(new LibrarySources(this, programs), modules, image.catalog(), options);
    }
}
