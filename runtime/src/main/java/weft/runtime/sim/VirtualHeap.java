package weft.runtime.sim;

import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * The C heap of a run in virtual time. Such a run may have a bug planted in it, whose stray writes must not
 * reach the JVM's own blocks. It is short, so no block is used twice.
 */
final class VirtualHeap implements AutoCloseable {
    private static final long BYTES = 256 << 20;
    private static final int ALIGNMENT = 16;

    private final HostMemory memory;
    private final long start = Kernel.mapGuarded(BYTES);
    private final Map<Long, Long> sizes = new HashMap<>();
    private long top = start + BYTES;

    VirtualHeap(HostMemory memory) {
        this.memory = memory;
    }

    Map<String, ToLongFunction<Core>> functions() {
        return Map.of(
                "calloc",
                c -> allocate(c.r[0] * c.r[1]),
                "realloc",
                c -> reallocate(c.r[0], c.r[1]),
                "free",
                c -> free(c.r[0]));
    }

    private long allocate(long bytes) {
        if (bytes < 0 || bytes > top - start - Kernel.GUARD_BYTES - ALIGNMENT) {
            return 0;
        }
        top = (top - bytes - 1) & -ALIGNMENT;
        sizes.put(top, bytes);
        return top;
    }

    private long reallocate(long old, long bytes) {
        long block = allocate(bytes);
        long kept = block == 0 ? 0 : Math.min(free(old), bytes);
        for (long at = 0; at < kept; at += Long.BYTES) {
            memory.store64(block + at, memory.load64(old + at));
        }
        return block;
    }

    /** Answers the block's size. */
    private long free(long block) {
        Long bytes = block == 0 ? Long.valueOf(0) : sizes.remove(block);
        if (bytes == null) {
            throw new Halted("free of what is not a block");
        }
        return bytes;
    }

    @Override
    public void close() {
        Kernel.unmap(start, BYTES);
    }
}
