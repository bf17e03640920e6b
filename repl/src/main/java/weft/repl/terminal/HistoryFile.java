package weft.repl.terminal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jline.reader.impl.history.DefaultHistory;

/** The history and its file. Each entry is appended as it is made, so shells that run at once lose nothing. */
final class HistoryFile extends DefaultHistory {
    static final int ENTRIES = 10_000;

    private final Path file;

    HistoryFile(Path file) {
        this.file = file;
    }

    /** JLine gives up on a file with a damaged line, as a crash may leave. Only that line is lost here. */
    @Override
    public void load() throws IOException {
        try {
            super.load();
        } catch (UncheckedIOException | IllegalArgumentException | IOException e) {
            String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
            Files.write(
                    file,
                    text.lines()
                            .filter(line -> line.matches("(?s)\\d{1,18}:.*"))
                            .toList());
            super.load();
        }
    }

    /** Text that UTF-8 cannot hold would keep every later entry from being written. */
    @Override
    public void add(Instant time, String line) {
        super.add(time, new String(line.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8));
    }

    /** Makes the file, for its owner only. Empty if that cannot be done: the history then lasts for one session. */
    static Optional<Path> prepare(Map<String, String> environment) {
        String state = environment.getOrDefault("XDG_STATE_HOME", "");
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        try {
            Path folder = (state.startsWith("/") ? Path.of(state) : Path.of(home, ".local", "state")).resolve("weft");
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            Path file = folder.resolve("history");
            Files.newByteChannel(
                            file,
                            Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND),
                            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
                    .close();
            return Optional.of(file);
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }
}
