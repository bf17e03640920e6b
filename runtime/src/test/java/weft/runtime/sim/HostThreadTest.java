package weft.runtime.sim;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HostThreadTest {
    /** The stack ends at a page boundary. */
    @Test
    void theStackArgumentsOfAnOutermostCallLieInsideTheStack() {
        try (HostThread thread = new HostThread(new HostMemory())) {
            long top = thread.freeStackTop();
            long lastByteRead = top + (long) CFunction.STACK_WORDS * Long.BYTES - 1;

            assertThat(lastByteRead >> 12).isEqualTo((top - 1) >> 12);
        }
    }
}
