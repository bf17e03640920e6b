package weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.jit.Compiler;
import weft.jit.check.api.Description;
import weft.jit.source.Source;
import weft.stdlib.StandardLibrary;

/** What the programs in tests/programs/library cannot check from inside. */
class LibraryTest {
    @Test
    void everyPublicNameHasADocComment() {
        Compiler compiler = StandardLibrary.compiler((from, path) -> {
            throw new IOException("no files here");
        });
        List<Description> names = new ArrayList<>(compiler.describe());
        for (String value : List.of(
                "\"\"",
                "[1]",
                "Some(1)",
                "new List<i64>()",
                "new Map<i64, i64>()",
                "new Set<i64>()",
                "new StringBuilder()",
                "Reader.stdin()",
                "new Random(1)")) {
            List<Description> members = compiler.membersOf(new Source("value", value, false));
            assertThat(members).as(value).isNotEmpty();
            names.addAll(members);
        }
        assertThat(names.stream().filter(each -> each.doc().isEmpty())).isEmpty();
    }

    @Test
    void readLineTakesAnyLineEndAndAnyLength(@TempDir Path folder) throws Exception {
        String program =
                "for (i in 0..5) match (read_line()) { Some(line) => print(line.len()); None => print(\"end\"); }";
        byte[] input = ("é\r\n\n" + "x".repeat(20_000) + "\na\0b").getBytes(UTF_8);
        assertThat(Transcript.of(Weft.process(folder, List.of("-e", program)), input, Weft.PATIENCE))
                .isEqualTo(new Transcript(0, "2\n0\n20000\n3\nend\n", ""));
    }

    @Test
    void aWriteThatFailsHalfwayLeavesTheOldFile(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("kept"), "old");
        String program = "write_file(\"kept\", \"x\".repeat(4_000_000));";
        ProcessBuilder command = Weft.process(folder, List.of("--simulate", "-e", program));
        command.command().addAll(0, List.of("sh", "-c", "ulimit -f 2000; exec \"$@\"", "sh"));
        assertThat(Transcript.of(command, new byte[0], Weft.PATIENCE).stderr())
                .startsWith("panic: cannot write kept: File too large");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("kept");
    }

    @Test
    void aRewrittenFileKeepsItsPermissions(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("secret"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
        assertThat(Weft.piped(folder, "write_file(\"" + file + "\", \"new\");")).isEqualTo(new Transcript(0, "", ""));
        assertThat(file).hasContent("new");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rwx------");
    }
}
