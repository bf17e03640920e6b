package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import weft.jit.Compiler;
import weft.jit.source.Source;
import weft.stdlib.StandardLibrary;
import weft.tests.bench.Growth;

/** The benchmark of growth leaves no operation out, and flags what it should. Nothing here depends on a time. */
class GrowthTest {
    /** The types that hold any amount, each with a value. */
    private static final Map<String, String> TYPES = Map.of(
            "str", "\"\"",
            "array", "[1]",
            "List", "new List<i64>()",
            "Deque", "new Deque<i64>()",
            "Heap", "new Heap<i64>()",
            "Map", "new Map<i64, i64>()",
            "Set", "new Set<i64>()",
            "StringBuilder", "new StringBuilder()",
            "Reader", "Reader.stdin()",
            "Chan", "new Chan<i64>()");

    /** Standard input is read as any file is, and from_c is raw access. */
    private static final Set<String> UNTIMED = Set.of("Reader.stdin", "str.from_c");

    @Test
    void everyOperationHasACaseThatRuns() {
        Transcript run = Weft.inProcess(
                Project.ROOT, List.of(Growth.PROGRAM, "10", "1"), new byte[0], Duration.ofMinutes(2), true);
        assertThat(run.status()).as(run.stderr()).isZero();
        Set<String> covered = new HashSet<>(UNTIMED);
        run.stdout()
                .lines()
                .forEach(line -> covered.addAll(Growth.Row.parse(line).operations()));

        Compiler compiler = StandardLibrary.compiler((from, path) -> {
            throw new IOException("no files here");
        });
        TYPES.forEach((type, value) -> assertThat(compiler.membersOf(new Source("value", value, false)))
                .extracting(member -> type + "." + member.name())
                .isNotEmpty()
                .isSubsetOf(covered));
        assertThat(covered).contains("read_file", "write_file", "list_dir", "+=");
    }

    @Test
    void quadraticTimeSlowSharingAndKeptMemoryAreFlagged() {
        assertThat(isFlagged("TIME", "100 1300 500 9000")).isFalse();
        assertThat(isFlagged("TIME", "100 9000 100 1000")).isTrue();
        assertThat(isFlagged("TIME", "100 1000 100 9000")).isTrue();
        assertThat(isFlagged("TIME", "100 1000 10000 100000")).isTrue();
        assertThat(isFlagged("MEMORY", "40 5000 40 5000")).isFalse();
        assertThat(isFlagged("MEMORY", "40 40 500000 5000000")).isTrue();
    }

    private static boolean isFlagged(String kind, String figures) {
        return Growth.Row.parse(kind + "\tList.push\t\t" + figures.replace(' ', '\t'))
                .isFlagged();
    }
}
