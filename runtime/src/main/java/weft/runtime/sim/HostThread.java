package weft.runtime.sim;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What simulated code owns on one real thread, from its outermost entry until that returns. */
final class HostThread implements AutoCloseable {
    static final long STACK_BYTES = 8 << 20;

    /** A call of C reads this far above sp, and whatever is mapped next to the stack may go away at any time. */
    private static final long HEADROOM = (long) CFunction.STACK_WORDS * Long.BYTES;

    private static final AtomicLong IDENTITIES = new AtomicLong();

    /** The JVM changes the real errno when it likes, so simulated code is given this copy. */
    private final MemorySegment errno;

    private final MemorySegment realErrno = Kernel.errno();
    private final Arena arena = Arena.ofConfined();
    private final HostMemory memory;
    private final long identity = IDENTITIES.decrementAndGet();
    private final long stack = Kernel.mapGuarded(STACK_BYTES);

    /** The system counter, in nanoseconds. */
    final LongSupplier clock;
    /** The values of pthread keys. */
    final Map<Integer, Long> specifics = new TreeMap<>();
    /** The innermost core: the one that is running, or whose call of C code is. */
    @Nullable
    Core current;

    HostThread(HostMemory memory) {
        this(memory, System::nanoTime);
    }

    HostThread(HostMemory memory, LongSupplier clock) {
        this.memory = memory;
        this.clock = clock;
        // A line of its own, so that no simulated time depends on what the allocator puts beside it.
        errno = arena.allocate(CacheLine.BYTES, CacheLine.BYTES);
    }

    /** Where a new core's stack starts: under the frames of the one that called out to C, if any. */
    long freeStackTop() {
        return (current == null ? stack + STACK_BYTES - HEADROOM : current.r[Core.SP]) & -16;
    }

    long stackStart() {
        return stack;
    }

    /** Never reused, and negative, so that it is no address. */
    long identity() {
        return identity;
    }

    long errnoAddress() {
        return errno.address();
    }

    void setErrno(int value) {
        errno.set(ValueLayout.JAVA_INT, 0, value);
    }

    long callC(long function, boolean answersFloat, long[] words, double[] reals) {
        realErrno.set(ValueLayout.JAVA_INT, 0, errno.get(ValueLayout.JAVA_INT, 0));
        return CFunction.call(function, answersFloat, errno, words, reals);
    }

    @Override
    public void close() {
        Kernel.unmap(stack, STACK_BYTES);
        memory.forget(stack, STACK_BYTES);
        arena.close();
    }
}
