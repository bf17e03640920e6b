package weft.runtime.host;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The system's {@code poll}, for one descriptor. */
final class Poll {
    static final short READABLE = 1;
    static final short WRITABLE = 4;

    /** POLLERR, POLLHUP and POLLNVAL. */
    static final int BROKEN = 8 | 16 | 32;

    private Poll() {}

    /** Waits until the file is as wanted or is broken, and answers which. */
    static int await(int descriptor, short wanted) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment polled = arena.allocate(JAVA_INT, 2);
            polled.set(JAVA_INT, 0, descriptor);
            polled.set(JAVA_SHORT, Integer.BYTES, wanted);
            while ((int) NativeCall.libc("poll", polled.address(), 1, -1) < 0) {
                Thread.onSpinWait();
            }
            return polled.get(JAVA_SHORT, Integer.BYTES + Short.BYTES);
        }
    }
}
