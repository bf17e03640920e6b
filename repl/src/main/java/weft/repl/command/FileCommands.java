package weft.repl.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ThreadLocalRandom;
import weft.repl.session.Failure;
import weft.repl.session.Result;
import weft.repl.session.Session;
import weft.repl.session.SourceFiles;
import weft.runtime.host.WholeFile;

/** The commands that put a session's text into files. */
final class FileCommands {
    private final Session session;
    private final Console console;

    FileCommands(Session session, Console console) {
        this.session = session;
        this.console = console;
    }

    Result save(String path) {
        Session.Script script = session.asScript();
        try {
            Path file = session.directory().resolve(path);
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw Failure.refused("cannot write " + path + ": not a regular file");
            }
            if (Files.exists(file) && !console.confirm("Overwrite " + path + "?")) {
                throw Failure.refused(path + " exists, and was left as it is");
            }
            WholeFile.write(file, out -> out.write(script.text()));
        } catch (IOException | InvalidPathException e) {
            throw Failure.refused("cannot write " + path + ": " + SourceFiles.reason(e));
        }
        String saved = "saved " + path;
        if (!script.mayDiffer().isEmpty()) {
            saved += ", which may differ from the session: a definition differs over the life of code from "
                    + String.join(", ", script.mayDiffer());
        }
        try {
            session.checkAlone(path, script.text());
            console.notice(saved + "\n");
        } catch (Failure e) {
            console.notice(saved + (script.mayDiffer().isEmpty() ? ", which" : "\nIt")
                    + " needs mending before it runs as a script:\n" + e.getMessage());
        }
        return Result.ok();
    }

    /** Opens a text in the user's editor and answers the result. */
    String edit(String text) {
        try {
            Path file = Files.writeString(temporaryFile(), text);
            try {
                int status = console.runInTerminal(new ProcessBuilder(
                        "/bin/sh", "-c", "${VISUAL:-${EDITOR:-vi}} \"$1\"", "weft", file.toString()));
                if (status != 0) {
                    throw Failure.refused("the editor ended with status " + status + ", so nothing was changed");
                }
                return session.read(file.toString());
            } finally {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw Failure.refused("cannot edit: " + SourceFiles.reason(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure(new Result.Interrupted());
        }
    }

    /** Not {@code Files.createTempFile}, which never works again if it is first tried while no descriptor is free. */
    private static Path temporaryFile() throws IOException {
        String name = "weft" + Long.toUnsignedString(ThreadLocalRandom.current().nextLong()) + ".lx";
        return Files.createFile(
                Path.of(System.getProperty("java.io.tmpdir"), name),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }
}
