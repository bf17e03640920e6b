package weft.runtime.sim;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;

/** What the simulator itself needs of the host system. */
final class Kernel {
    static final int ENOSYS = 38;

    static final boolean IS_X86 = Set.of("amd64", "x86_64").contains(System.getProperty("os.arch"));
    private static final long SYSCALL = find("syscall");
    private static final long MMAP = find("mmap");
    private static final long MPROTECT = find("mprotect");
    private static final long MUNMAP = find("munmap");
    private static final long ERRNO_LOCATION = find("__errno_location");

    private static final int READ_WRITE = 3;
    private static final int PRIVATE_ANONYMOUS_UNRESERVED = 0x4022;
    static final long GUARD_BYTES = 64 << 10;

    private static final int EFAULT = 14;
    static final int FUTEX = 98;
    private static final int FUTEX_CMP_REQUEUE_PRIVATE = 128 | 4;
    private static final int FUTEX_WAKE_OP_PRIVATE = 128 | 5;
    /** Or the word with zero, and wake its waiters only if it is 0x7ab, which they must tolerate in any case. */
    private static final int OR_ZERO = 2 << 28 | 0x7ab;

    private static final MemorySegment UNUSED_FUTEX = Arena.global().allocate(ValueLayout.JAVA_INT);

    private static final int SIG_SETMASK = 2;
    private static final MemorySegment NO_SIGNALS = Arena.global().allocate(128, Long.BYTES);

    private static final ThreadLocal<MemorySegment> STATE =
            ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(Linker.Option.captureStateLayout()));

    private Kernel() {}

    private static long find(String name) {
        return Linker.nativeLinker().defaultLookup().findOrThrow(name).address();
    }

    /** The host's number for an arm64 system call, or -1. Newer ports of Linux share arm64's numbers. */
    static long syscallNumber(long arm64) {
        return IS_X86 ? x86SyscallNumber(arm64) : arm64;
    }

    static long x86SyscallNumber(long arm64) {
        return switch ((int) arm64) {
            case 57 -> 3; // close
            case 63 -> 0; // read
            case 64 -> 1; // write
            case 94 -> 231; // exit_group
            case FUTEX -> 202;
            case 101 -> 35; // nanosleep
            case 113 -> 228; // clock_gettime
            case 115 -> 230; // clock_nanosleep
            case 122 -> 203; // sched_setaffinity
            case 123 -> 204; // sched_getaffinity
            case 124 -> 24; // sched_yield
            case 167 -> 157; // prctl
            case 172 -> 39; // getpid
            case 173 -> 110; // getppid
            case 174 -> 102; // getuid
            case 178 -> 186; // gettid
            case 233 -> 28; // madvise
            case 278 -> 318; // getrandom
            case 279 -> 319; // memfd_create
            case 283 -> 324; // membarrier
            default -> -1;
        };
    }

    /** Asks by a futex requeue that moves no waiter: the kernel reads the word, and answers EFAULT if it cannot. */
    static boolean canRead(long address) {
        return futexReaches(address & -4, FUTEX_CMP_REQUEUE_PRIVATE, UNUSED_FUTEX.address(), 0);
    }

    /** Asks by a futex operation that rewrites the word atomically with its own value. */
    static boolean canWrite(long address) {
        return futexReaches(UNUSED_FUTEX.address(), FUTEX_WAKE_OP_PRIVATE, address & -4, OR_ZERO);
    }

    private static boolean futexReaches(long first, int operation, long second, int operand) {
        return call(SYSCALL, syscallNumber(FUTEX), first, operation, 0, 0, second, operand) >= 0
                || STATE.get().get(ValueLayout.JAVA_INT, 0) != EFAULT;
    }

    /** Zeroed memory whose lowest part is a guard, so that a stack overflow is a fault and damages nothing. */
    static long mapGuarded(long bytes) {
        long address = call(MMAP, 0, bytes, READ_WRITE, PRIVATE_ANONYMOUS_UNRESERVED, -1, 0);
        if (address == -1) {
            throw new OutOfMemoryError("no address space for the simulator");
        }
        call(MPROTECT, address, GUARD_BYTES, 0);
        return address;
    }

    static void unmap(long address, long bytes) {
        call(MUNMAP, address, bytes);
    }

    /** The arguments with which {@code pthread_sigmask} blocks nothing. */
    static long[] unblockingArguments() {
        return Arrays.copyOf(new long[] {SIG_SETMASK, NO_SIGNALS.address()}, CFunction.WORDS);
    }

    /** The calling thread's real errno. */
    static MemorySegment errno() {
        return MemorySegment.ofAddress(call(ERRNO_LOCATION)).reinterpret(Integer.BYTES);
    }

    /** Whether the address is in the code of a loaded library. */
    static boolean isLibraryCode(long address) {
        try {
            for (String mapping : Files.readAllLines(Path.of("/proc/self/maps"), StandardCharsets.ISO_8859_1)) {
                int dash = mapping.indexOf('-');
                int space = mapping.indexOf(' ');
                if (address >= Long.parseUnsignedLong(mapping, 0, dash, 16)
                        && address < Long.parseUnsignedLong(mapping, dash + 1, space, 16)) {
                    return mapping.startsWith("r-xp", space + 1)
                            && (mapping.contains("/") || mapping.endsWith("[vdso]"));
                }
            }
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static long call(long function, long... arguments) {
        return CFunction.call(
                function,
                false,
                STATE.get(),
                Arrays.copyOf(arguments, CFunction.WORDS),
                new double[CFunction.REGISTERS]);
    }
}
