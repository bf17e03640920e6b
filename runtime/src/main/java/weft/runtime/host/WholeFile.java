package weft.runtime.host;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.UUID;

/**
 * Writes a whole file as the library's {@code write_file} does: it keeps its owner, mode, attributes and links, and a
 * failure leaves it as it was. A temporary file is renamed over it if possible, and otherwise copied into it.
 */
public final class WholeFile {
    /** What goes in the file. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    /** As many as Linux follows. */
    private static final int MOST_LINKS = 40;

    private WholeFile() {}

    public static void write(Path path, Content content) throws IOException {
        boolean regular;
        try {
            regular = Files.readAttributes(path, BasicFileAttributes.class).isRegularFile();
        } catch (NoSuchFileException _) {
            create(resolveLinks(path), content);
            return;
        }
        Path file = resolveLinks(path);
        if (regular && !namesADescriptor(file)) {
            replace(file, content);
        } else {
            stream(file, content);
        }
    }

    private static void create(Path file, Content content) throws IOException {
        Path temporary = Files.createFile(file.resolveSibling(".weft-" + UUID.randomUUID() + ".tmp"));
        try {
            stream(temporary, content);
            sync(temporary, WRITE);
            rename(temporary, file);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    private static void replace(Path file, Content content) throws IOException {
        file.getFileSystem().provider().checkAccess(file, AccessMode.WRITE);
        Path temporary;
        try {
            temporary = Files.createTempFile(file.resolveSibling("."), ".weft-", ".tmp");
        } catch (FileSystemException _) {
            temporary = Files.createTempFile("weft-", ".tmp");
        }
        // The temporary file is opened before it has the file's mode, which may not let its owner read it.
        try (FileChannel source = FileChannel.open(temporary, READ, WRITE)) {
            stream(temporary, content);
            if (!tryRenameOver(temporary, source, file)) {
                overwrite(file, source);
            }
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    private static boolean tryRenameOver(Path temporary, FileChannel source, Path file) throws IOException {
        if (!Files.getAttribute(file, "unix:nlink").equals(1) || !ExtendedAttributes.copy(file, temporary)) {
            return false;
        }
        try {
            for (String attribute : List.of("unix:gid", "unix:uid", "unix:mode")) {
                Files.setAttribute(temporary, attribute, Files.getAttribute(file, attribute));
            }
            source.force(true);
            rename(temporary, file);
            return true;
        } catch (FileSystemException _) {
            return false;
        }
    }

    private static void rename(Path temporary, Path file) throws IOException {
        Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        try {
            sync(file.resolveSibling("."), READ);
        } catch (IOException _) {
            // The file is written. Not every folder can be read, and not every file system syncs one.
        }
    }

    private static void sync(Path path, StandardOpenOption mode) throws IOException {
        try (FileChannel channel = FileChannel.open(path, mode)) {
            channel.force(true);
        }
    }

    /** The end is written first, so a full disk, a quota or a limit on size is met while the old bytes are whole. */
    private static void overwrite(Path file, FileChannel source) throws IOException {
        try (FileChannel target = FileChannel.open(file, WRITE)) {
            long oldLength = target.size();
            long length = source.size();
            long head = Math.max(0, Math.min(oldLength, length - 1));
            try {
                copy(source, target, head, length);
                target.force(true);
            } catch (IOException e) {
                target.truncate(oldLength);
                throw e;
            }
            copy(source, target, 0, head);
            target.truncate(length).force(true);
        }
    }

    private static void copy(FileChannel source, FileChannel target, long from, long to) throws IOException {
        target.position(from);
        for (long at = from; at < to; ) {
            at += source.transferTo(at, to - at, target);
        }
    }

    private static void stream(Path file, Content content) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            content.writeTo(out);
        }
    }

    /** The absolute path whose last name is no symbolic link. There may be nothing there. */
    private static Path resolveLinks(Path path) throws IOException {
        Path file = path.toAbsolutePath();
        for (int i = 0; i < MOST_LINKS && Files.isSymbolicLink(file) && !namesADescriptor(file); i++) {
            file = file.resolveSibling(Files.readSymbolicLink(file));
        }
        return file;
    }

    /** Such a path may lead to an ordinary file, which some process has open. */
    private static boolean namesADescriptor(Path file) {
        return file.startsWith("/dev/fd") || file.startsWith("/proc");
    }
}
