package weft.tests;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The working copy under test. */
public final class Project {
    public static final Path ROOT =
            Path.of(System.getProperty("weft.root", "..")).toAbsolutePath().normalize();

    private Project() {}

    /** The files at or under a path from the root, in order of name. */
    public static List<Path> files(String path) {
        try (Stream<Path> found = Files.walk(ROOT.resolve(path))) {
            return found.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
