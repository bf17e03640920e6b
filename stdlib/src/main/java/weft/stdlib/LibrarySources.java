package weft.stdlib;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;

/** Reads the runtime's and the library's lx from a shelf, and leaves a program's files to its own loader. */
record LibrarySources(Shelf shelf, SourceLoader programs) implements SourceLoader {
    /** Where the library's files are kept. A file's name is its module, then its path among that module's lx. */
    interface Shelf {
        Source read(String name) throws IOException;

        /** A file that the build has packed. */
        default Source index(String name) {
            try {
                return read(name);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    @Override
    public Loaded load(Source from, String path) throws IOException {
        if (!from.library()) {
            return programs.load(from, path);
        }
        String name = from.name().substring(0, from.name().lastIndexOf('/') + 1) + path;
        return new Loaded(name, shelf.read(name));
    }

    static Source fromClassPath(String name) throws IOException {
        if (name.equals(UnicodeTables.FILE)) {
            return new Source(name, UnicodeTables.TEXT, true);
        }
        int slash = name.indexOf('/');
        if (slash < 0) {
            throw new FileNotFoundException("no such file: " + name);
        }
        String resource = "/weft/" + name.substring(0, slash) + "/lx" + name.substring(slash);
        try (InputStream in = LibrarySources.class.getResourceAsStream(resource)) {
            if (in == null) {
                throw new FileNotFoundException("no such file: " + name);
            }
            return new Source(name, new String(in.readAllBytes(), StandardCharsets.UTF_8), true);
        }
    }
}
