package weft.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryBudgetTest {
    @Test
    void theLowestLimitAboveTheProcessCounts(@TempDir Path root) throws IOException {
        write(root.resolve("a/b/memory.max"), "max\n");
        write(root.resolve("a/memory.max"), "2000\n");
        write(root.resolve("memory.max"), "3000\n");

        assertThat(MemoryBudget.groupLimit("0::/a/b\n", root.toString())).isEqualTo(2000);
        assertThat(MemoryBudget.groupLimit("0::/\n", root.toString())).isEqualTo(3000);
    }

    @Test
    void aContainerOfTheOlderHierarchyFindsItsLimitAtTheRoot(@TempDir Path root) throws IOException {
        write(root.resolve("memory/memory.limit_in_bytes"), "5000\n");

        assertThat(MemoryBudget.groupLimit("5:cpu:/x\n4:memory:/docker/1f\n", root.toString()))
                .isEqualTo(5000);
        assertThat(MemoryBudget.groupLimit("", root.toString())).isEqualTo(Long.MAX_VALUE);
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
