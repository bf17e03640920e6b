package weft.runtime.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class NativeProcessorTest {
    @Test
    void itFindsTheAtomicsThatTheKernelLists() throws IOException {
        assumeTrue(Processor.isArm64());
        assertThat(Processor.runsNatively())
                .isEqualTo(Files.readString(Path.of("/proc/cpuinfo")).contains(" atomics"));
    }

    /** HotSpot finds a null receiver or array by faulting, in the interpreter as in compiled code. */
    @Test
    void theJvmStillGetsItsOwnFaults() {
        assumeTrue(Processor.isArm64());
        ProcessStubs.get().interceptFaults();
        int[][] rows = new int[1][];

        assertThatThrownBy(() -> assertThat(rows[0].length).isZero()).isInstanceOf(NullPointerException.class);
    }
}
