package weft.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class MachineOptionsTest {
    @Test
    void anyOtherProcessorSimulatesWithoutBeingAsked() {
        String real = System.getProperty("os.arch");
        try {
            assertThat(simulatesOn("amd64")).isTrue();
            assertThat(simulatesOn("aarch64")).isFalse();
        } finally {
            System.setProperty("os.arch", real);
        }
    }

    private static boolean simulatesOn(String architecture) {
        System.setProperty("os.arch", architecture);
        return new MachineOptions(0, false, 0, List.of(), MachineOptions.Output.DIRECT, false).simulate();
    }
}
