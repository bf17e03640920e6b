package weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import weft.stdlib.StandardLibrary;

/** The scheduler's policy, which is pure and so is tested with no tasks at all. */
class PolicyTest {
    @Test
    void decidesAsDocumented() throws IOException {
        assertThat(Scenario.compile("policy", StandardLibrary.code(), StandardLibrary.compiler((_, path) -> {
                            throw new IOException("no such file: " + path);
                        }))
                        .run(0)
                        .failure())
                .isEmpty();
    }

    @Test
    void fitsOnAPageWithAReasonForEachConstant() throws IOException {
        String policy = Files.readString(Project.ROOT.resolve("runtime/src/main/lx/tasks/policy.lx"));
        String constants = policy.substring(0, policy.indexOf("@raw class"));
        assertThat(policy.lines()).hasSizeLessThanOrEqualTo(100);
        assertThat(constants.lines().filter(line -> line.startsWith("const "))).hasSizeBetween(1, 12);
        assertThat(constants).doesNotContainPattern("(?m)^(?!//).*\\nconst ");
    }
}
