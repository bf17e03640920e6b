package weft.runtime.sim;

import java.util.Map;
import java.util.function.ToLongFunction;

/** The C functions that block, start threads or read the clock, as {@link VirtualThreads} must provide them. */
final class VirtualKernel {
    private static final int SET_AFFINITY = 122;
    private static final int GET_AFFINITY = 123;
    private static final int FUTEX_COMMAND = 0x7f;
    private static final int FUTEX_WAIT = 0;
    private static final int FUTEX_WAKE = 1;
    private static final long SECOND = 1_000_000_000;

    private final VirtualThreads threads;
    private final HostMemory memory;
    private final StringBuilder written = new StringBuilder();

    VirtualKernel(VirtualThreads threads, HostMemory memory) {
        this.threads = threads;
        this.memory = memory;
    }

    Map<String, ToLongFunction<Core>> functions() {
        return Map.of(
                "pthread_create",
                this::createThread,
                "pthread_join",
                this::joinThread,
                "sched_yield",
                this::endTurn,
                "sched_getcpu",
                _ -> threads.currentProcessor(),
                "syscall",
                this::systemCall,
                "clock_gettime",
                this::readClock,
                "write",
                this::write,
                "abort",
                this::abort);
    }

    private long createThread(Core core) {
        memory.store64(core.r[0], threads.start(core.r[2], core.r[3]).thread.identity());
        return 0;
    }

    private long joinThread(Core core) {
        if (threads.isAlive(core.r[0])) {
            threads.block(core.r[0], VirtualThreads.NEVER);
        }
        return 0;
    }

    private long endTurn(Core unused) {
        threads.endTurn();
        return 0;
    }

    private long systemCall(Core core) {
        return switch ((int) core.r[0]) {
            case Kernel.FUTEX -> futex(core);
            case GET_AFFINITY -> listProcessors(core.r[3], core.r[2]);
            // A thread stays where it is.
            case SET_AFFINITY -> 0;
            default -> throw new Halted("system call " + core.r[0] + " cannot be made in virtual time");
        };
    }

    private long listProcessors(long set, long bytes) {
        for (long i = 0; i < bytes; i++) {
            memory.store(set + i, 1, (1 << Math.clamp(threads.processors() - i * Byte.SIZE, 0, Byte.SIZE)) - 1);
        }
        return bytes;
    }

    /** A wait always answers 0, as a spurious wake-up would: its caller must look at the word again in any case. */
    private long futex(Core core) {
        long command = core.r[2] & FUTEX_COMMAND;
        if (command != FUTEX_WAIT && command != FUTEX_WAKE) {
            throw new Halted("futex operation " + command + " cannot be made in virtual time");
        }
        long word = core.r[1];
        if (command == FUTEX_WAKE) {
            return threads.wake(word, (int) core.r[3]);
        }
        if ((int) memory.load(word, Integer.BYTES) == (int) core.r[3]) {
            threads.block(word, deadline(core.r[4]));
        }
        return 0;
    }

    private long deadline(long timespec) {
        if (timespec == 0 || memory.load64(timespec) > Integer.MAX_VALUE) {
            return VirtualThreads.NEVER;
        }
        return threads.now() + memory.load64(timespec) * SECOND + memory.load64(timespec + Long.BYTES);
    }

    private long readClock(Core core) {
        memory.store64(core.r[1], threads.now() / SECOND);
        memory.store64(core.r[1] + Long.BYTES, threads.now() % SECOND);
        return 0;
    }

    /** What is written is kept, as the likely reason for an abort. */
    private long write(Core core) {
        for (long i = 0; i < core.r[2]; i++) {
            written.append((char) memory.load8(core.r[1] + i));
        }
        return core.r[2];
    }

    private long abort(Core unused) {
        throw new Halted("aborted: " + written.toString().strip());
    }
}
