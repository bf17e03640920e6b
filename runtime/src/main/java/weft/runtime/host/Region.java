package weft.runtime.host;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * A range of zeroed memory whose first part holds code. Only pages that are touched take memory.
 *
 * <p>Code that the processor runs is mapped twice from one file: executable at its own address, and writable elsewhere.
 * No mapping is ever both.
 */
public final class Region implements AutoCloseable {
    private static final int READ_WRITE = 3;
    private static final int READ_EXECUTE = 5;
    private static final int SHARED = 1;
    private static final int FIXED = 0x10;
    private static final int PRIVATE_ANONYMOUS_UNRESERVED = 0x4022;
    private static final int SHARED_ANONYMOUS_UNRESERVED = 0x4021;
    private static final int MAY_MOVE = 1;
    private static final int CLOSE_ON_EXEC = 1;
    private static final String REFUSED = "this system refuses executable memory; try --simulate";

    private final long start;
    private final long bytes;
    private final long codeBytes;
    private final long writableCode;

    /** What backs the code. */
    enum Code {
        /** Plain memory, for the simulator. */
        ONLY_READ,
        IN_FILE,
        ANONYMOUS
    }

    Region(long codeBytes, long dataBytes, Code code) {
        this.codeBytes = codeBytes;
        bytes = codeBytes + dataBytes;
        start = map(0, bytes, READ_WRITE, PRIVATE_ANONYMOUS_UNRESERVED, -1);
        try {
            writableCode =
                    code == Code.IN_FILE ? mapCodeTwice() : code == Code.ANONYMOUS ? mapCodeTwiceWithoutAFile() : start;
        } catch (HostError e) {
            NativeCall.libc("munmap", start, bytes);
            throw e;
        }
    }

    public long codeStart() {
        return start;
    }

    public long dataStart() {
        return start + codeBytes;
    }

    /** The words do not run until {@link Processor#codeChanged} has been told of them. */
    public void writeCode(long address, int[] words) {
        MemorySegment.copy(words, 0, Memory.ALL, JAVA_INT, writableCode + (address - start), words.length);
    }

    /** Replaces one instruction with a single store, so that a core running it sees the old one or the new. */
    public void patchCode(long address, int word) {
        Memory.ALL.set(JAVA_INT, writableCode + (address - start), word);
    }

    @Override
    public void close() {
        if (writableCode != start) {
            NativeCall.libc("munmap", writableCode, codeBytes);
        }
        NativeCall.libc("munmap", start, bytes);
    }

    private long mapCodeTwice() {
        int file;
        try (Arena arena = Arena.ofConfined()) {
            file = (int) NativeCall.libc(
                    "memfd_create", arena.allocateFrom("weft-code").address(), CLOSE_ON_EXEC);
        }
        try {
            if (file < 0 || (int) NativeCall.libc("ftruncate", file, codeBytes) != 0) {
                return mapCodeTwiceWithoutAFile();
            }
            map(start, codeBytes, READ_EXECUTE, SHARED | FIXED, file);
            return map(0, codeBytes, READ_WRITE, SHARED, file);
        } finally {
            NativeCall.libc("close", file);
        }
    }

    /** Also for a process whose files may not be as large as the code, as under {@code ulimit -f}. */
    private long mapCodeTwiceWithoutAFile() {
        map(start, codeBytes, READ_WRITE, SHARED_ANONYMOUS_UNRESERVED | FIXED, -1);
        // Remapping no bytes of a shared mapping makes a second view of it.
        long writable = NativeCall.libc("mremap", start, 0, codeBytes, MAY_MOVE);
        if (writable != -1 && (int) NativeCall.libc("mprotect", start, codeBytes, READ_EXECUTE) == 0) {
            return writable;
        }
        NativeCall.libc("munmap", writable, codeBytes);
        throw new HostError(REFUSED);
    }

    private static long map(long at, long bytes, int protection, int flags, int file) {
        long mapped = NativeCall.libc("mmap", at, bytes, protection, flags, file, 0);
        if (mapped == -1) {
            throw new HostError(
                    protection == READ_EXECUTE ? REFUSED : "cannot reserve " + (bytes >> 20) + " MiB of address space");
        }
        return mapped;
    }
}
