package weft.runtime.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.Test;

class NativeProcessorTest {
    @Test
    void aProcessorThatCannotRunTheCodeIsOfferedTheSimulator() {
        assertThatThrownBy(() -> NativeProcessor.require(true, 0xff)).hasMessageContainingAll("LSE", "--simulate");
        assertThatThrownBy(() -> NativeProcessor.require(false, -1)).hasMessageContainingAll("arm64", "--simulate");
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
