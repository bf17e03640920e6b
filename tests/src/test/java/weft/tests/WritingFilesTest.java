package weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A file that is written stays the same file, whether lx or Java writes it. */
class WritingFilesTest {
    /** Longer than anything that replaces it. */
    private static final String OLD = "old\n".repeat(5000);

    /** Lets user 1 read, in the kernel's format: a version, then a tag, permissions and an id for each entry. */
    private static final String ACL = "[2, 0x60001, -1, 0x40002, 1, 0x40004, -1, 0x40010, -1, 0x20, -1]";

    private static final String ATTRIBUTES = """
            extern i32 setxattr(uptr path, uptr name, uptr value, u64 bytes, i32 flags);
            extern i64 getxattr(uptr path, uptr name, uptr into, u64 room);
            i32[] acl = %s;
            """.formatted(ACL);

    enum Writing {
        LIBRARY("new"),
        SIMULATED("new"),
        TRACE("traceEvents");

        final String sign;

        Writing(String sign) {
            this.sign = sign;
        }

        String[] arguments(Path file) {
            String program = "write_file(\"" + file + "\", \"new\");";
            return switch (this) {
                case LIBRARY -> new String[] {"-e", program};
                case SIMULATED -> new String[] {"--simulate", "-e", program};
                case TRACE -> new String[] {"--trace", file.toString(), "-e", "sleep(1);"};
            };
        }
    }

    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void makeTheFile() throws IOException {
        file = Files.writeString(folder.resolve("file"), OLD);
    }

    @ParameterizedTest
    @EnumSource
    void linksSurvive(Writing writing) throws IOException {
        Path inner = Files.createDirectory(folder.resolve("inner"));
        Path first = Files.createSymbolicLink(folder.resolve("first"), Path.of("inner/second"));
        Files.createSymbolicLink(inner.resolve("second"), Path.of("../absent"));
        write(writing, first);
        assertThat(first).isSymbolicLink();
        assertWritten(writing, folder.resolve("absent"));

        write(writing, Files.createLink(folder.resolve("hard"), file));
        assertWritten(writing, file);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("file", "inner", "first", "absent", "hard");
    }

    @ParameterizedTest
    @EnumSource
    void ownerAndModeSurviveARename(Writing writing) throws IOException {
        if (isRoot()) {
            Files.setAttribute(file, "unix:uid", 1);
            Files.setAttribute(file, "unix:gid", 2);
        }
        Files.setAttribute(file, "unix:mode", 06750);
        Map<String, Object> before = Files.readAttributes(file, "unix:uid,gid,mode");
        Object inode = Files.getAttribute(file, "unix:ino");
        write(writing, file);
        assertWritten(writing, file);
        assertThat(Files.readAttributes(file, "unix:uid,gid,mode")).isEqualTo(before);
        assertThat(Files.getAttribute(file, "unix:ino")).isNotEqualTo(inode);
    }

    @ParameterizedTest
    @EnumSource
    void attributesSurviveAndNoneIsInherited(Writing writing) throws IOException {
        Path plain = Files.writeString(folder.resolve("plain"), OLD);
        String results = attributes("""
                print(setxattr(FILE, "user.origin", "here", 4, 0), setxattr(FILE, "system.posix_acl_access", acl, 44, 0),
                      setxattr(FOLDER, "system.posix_acl_default", acl, 44, 0));""");
        assumeTrue(results.equals("0 0 0\n"), "the file system has attributes and ACLs");
        write(writing, file);
        write(writing, plain);
        assertThat(attributes("""
                var value = new u8[5];
                var kept = new i32[11];
                getxattr(FILE, "user.origin", value, 4);
                getxattr(FILE, "system.posix_acl_access", kept, 44);
                print(str.from_c(value), f"{kept}" == f"{acl}", getxattr(FOLDER + "/plain", "system.posix_acl_access", 0, 0));""")).isEqualTo("here true -1\n");
    }

    @ParameterizedTest
    @EnumSource(names = {"LIBRARY", "TRACE"})
    void aFileInAReadOnlyFolderIsWritten(Writing writing) throws Exception {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("r-x------"));
        List<String> unprivileged = isRoot() ? List.of("setpriv", "--bounding-set=-dac_override") : List.of("env");
        assertThat(under(unprivileged, writing.arguments(file))).isEqualTo(new Transcript(0, "", ""));
        assertWritten(writing, file);
    }

    @ParameterizedTest
    @EnumSource(names = {"LIBRARY", "TRACE"})
    void aBindMountedFileIsWritten(Writing writing) throws Exception {
        Path point = Files.createFile(folder.resolve("point"));
        String mount = "mount --bind file point && exec \"$@\"";
        List<String> mounted = List.of("sh", "-c", "exec unshare -rm sh -c '" + mount + "' sh \"$@\"", "sh");
        assumeTrue(under(mounted, "--version").status() == 0, "a private mount is allowed");
        assertThat(under(mounted, writing.arguments(point))).isEqualTo(new Transcript(0, "", ""));
        assertWritten(writing, file);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("file", "point");
    }

    /** The limit falls beyond the end of one file, and inside the other. */
    @Test
    void aWriteInPlaceThatCannotFitLeavesTheOldFile() throws Exception {
        String longOld = "y".repeat(5_000_000);
        Path longFile = Files.writeString(folder.resolve("long"), longOld);
        Files.createLink(folder.resolve("file2"), file);
        Files.createLink(folder.resolve("long2"), longFile);
        String program = """
                for (name in ["file", "long"]) try { write_file(name, "x".repeat(4_000_000)); } catch (e) { print(e); }""";
        assertThat(under(List.of("sh", "-c", "ulimit -f 2000; exec \"$@\"", "sh"), "--simulate", "-e", program)
                        .stdout())
                .isEqualTo("cannot write file: File too large\ncannot write long: File too large\n");
        assertThat(Files.readString(file)).isEqualTo(OLD);
        assertThat(Files.readString(longFile).equals(longOld)).isTrue();
    }

    @Test
    void aWriteInPlaceMayHaveAnyLength() throws IOException {
        Path link = Files.createLink(folder.resolve("link"), file);
        String program = """
                for (text in ["abc", "", "d", "efg", "hij", "klmn", "o"]) {
                    write_file("%s", text);
                    out(read_file("%s") + ",");
                }""".formatted(link, file);
        assertThat(Weft.piped(folder, "", "-e", program)).isEqualTo(new Transcript(0, "abc,,d,efg,hij,klmn,o,", ""));
    }

    @Test
    void saveFollowsADanglingLink() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("absent"));
        assertThat(Weft.piped(folder, "var kept = 1\n:save link").stderr()).isEqualTo("saved link\n");
        assertThat(link).isSymbolicLink();
        assertThat(folder.resolve("absent")).content(UTF_8).contains("var kept = 1");
    }

    private boolean isRoot() throws IOException {
        return Files.getAttribute(folder, "unix:uid").equals(0);
    }

    private String attributes(String statements) {
        String paths = "const FILE = \"" + file + "\"; const FOLDER = \"" + folder + "\";\n";
        Transcript run = Weft.piped(folder, "", "-e", paths + ATTRIBUTES + statements);
        assertThat(run.stderr()).isEmpty();
        return run.stdout();
    }

    private void write(Writing writing, Path path) {
        assertThat(Weft.piped(folder, "", writing.arguments(path))).isEqualTo(new Transcript(0, "", ""));
    }

    private Transcript under(List<String> wrapper, String... arguments) throws Exception {
        ProcessBuilder command = Weft.process(folder, List.of(arguments));
        command.command().addAll(0, wrapper);
        return Transcript.of(command, new byte[0], Weft.PATIENCE);
    }

    private static void assertWritten(Writing writing, Path path) {
        assertThat(path).content(UTF_8).contains(writing.sign).doesNotContain("old\n");
    }
}
