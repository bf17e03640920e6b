package weft.repl.session;

import java.io.IOException;
import java.io.InputStream;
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
import weft.repl.input.SourceBytes;
import weft.stdlib.StandardLibrary;

/** Reads a session's files, and remembers each source by name for listings. */
public final class SourceFiles implements SourceLoader {
    private final Path directory;
    private final Map<String, Source> sources = new ConcurrentHashMap<>();

    public SourceFiles(Path directory) {
        this.directory = directory;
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
        } catch (NoSuchFileException e) {
            throw new Missing(reason(e));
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
            return SourceBytes.read(in);
        }
    }

    /** Makes a source; a {@link CompileError} if the text came from bytes that were not UTF-8. */
    Source add(String name, String text) {
        Source source = new Source(name, text, false);
        int at = SourceBytes.firstMalformed(source.text());
        if (at >= 0) {
            throw new CompileError(new Span(source, at, at + 1), "invalid UTF-8", "save the file as UTF-8");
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
        if (position.library() && !sources.containsKey(position.file())) {
            try {
                sources.put(position.file(), StandardLibrary.source(position.file()));
            } catch (IOException e) {
                return null;
            }
        }
        return sources.get(position.file());
    }
}
