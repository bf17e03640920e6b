package weft.jit.source;

import java.io.IOException;

/** Finds what {@code #include} names. The compiler does no I/O of its own. */
public interface SourceLoader {
    /** A source, and a key that is equal for every path to the same file. */
    record Loaded(String identity, Source source) {}

    /** There is no such file, as opposed to one that cannot be read. */
    final class Missing extends IOException {
        private static final long serialVersionUID = 1;

        public Missing(String reason) {
            super(reason);
        }
    }

    /**
     * Reads {@code path}, relative to the source that names it.
     *
     * @throws IOException with the cause in a user's words
     */
    Loaded load(Source from, String path) throws IOException;
}
