package weft.repl.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CodingErrorAction;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Position;
import weft.jit.source.CompileError;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;
import weft.jit.source.Span;
import weft.stdlib.StandardLibrary;

/** Reads a session's files, and remembers each source by name for listings. */
public final class SourceFiles implements SourceLoader {
    /** Stands for bytes that are not UTF-8. It is half of a surrogate pair, which valid text never holds alone. */
    private static final String MALFORMED = "\uDC80";

    private static final int LARGEST_FILE = 16 << 20;

    private final Path directory;
    private final Map<String, Source> sources = new ConcurrentHashMap<>();

    public SourceFiles(Path directory) {
        this.directory = directory;
    }

    /** Bytes that are not UTF-8 are kept as a mark, so that compiling the text reports where they are. */
    public static String decode(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        if (text.indexOf('\uFFFD') < 0) {
            return text;
        }
        try {
            return UTF_8.newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .replaceWith(MALFORMED)
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new AssertionError("a replacing decoder failed", e);
        }
    }

    /** Why a file operation failed, in a user's words. */
    public static String reason(Exception failure) {
        String reason =
                switch (failure) {
                    case NoSuchFileException _ -> "no such file or directory";
                    case AccessDeniedException _ -> "permission denied";
                    case FileSystemException e -> e.getReason();
                    case InvalidPathException _ -> "not a valid path";
                    default -> failure.getMessage();
                };
        return reason == null ? "input/output error" : reason.toLowerCase(Locale.ROOT);
    }

    @Override
    public Loaded load(Source from, String path) throws IOException {
        try {
            Path name = Path.of(from.name()).resolveSibling(path);
            Path file = directory.resolve(name);
            String text = text(file);
            return new Loaded(file.toRealPath().toString(), add(name.toString(), text));
        } catch (IOException | InvalidPathException e) {
            throw new IOException(reason(e), e);
        }
    }

    /** The text of a file that the user named; a {@link Failure} if it cannot be read. */
    String read(String path) {
        try {
            return text(directory.resolve(path));
        } catch (IOException | InvalidPathException e) {
            throw Failure.refused("cannot read " + path + ": " + reason(e));
        }
    }

    private static String text(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(LARGEST_FILE + 1);
            if (bytes.length > LARGEST_FILE) {
                throw new IOException("it is larger than " + (LARGEST_FILE >> 20) + " megabytes");
            }
            return decode(bytes);
        }
    }

    /** Makes a source; a {@link CompileError} if the text came from bytes that were not UTF-8. */
    Source add(String name, String text) {
        Source source = new Source(name, text, false);
        String held = source.text();
        for (int at = held.indexOf(MALFORMED); at >= 0; at = held.indexOf(MALFORMED, at + 1)) {
            if (at == 0 || !Character.isHighSurrogate(held.charAt(at - 1))) {
                throw new CompileError(new Span(source, at, at + 1), "invalid UTF-8", "save the file as UTF-8");
            }
        }
        sources.put(name, source);
        return source;
    }

    void forget(String name) {
        sources.remove(name);
    }

    /** The source of a position, which may be the library's. */
    @Nullable
    Source find(Position position) {
        if (position.library() && position.file().contains("/") && !sources.containsKey(position.file())) {
            try {
                sources.put(position.file(), StandardLibrary.source(position.file()));
            } catch (IOException e) {
                return null;
            }
        }
        return sources.get(position.file());
    }
}
