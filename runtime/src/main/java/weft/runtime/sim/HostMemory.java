package weft.runtime.sim;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/**
 * This process's memory, as simulated code sees it. Values are zero-extended, and sizes are 1, 2, 4 or 8 bytes.
 *
 * <p>A wild access would kill the JVM, so the kernel is asked about each page before its first use. The answers are
 * kept in two direct-mapped tables. Threads race on them harmlessly: an entry is one word, and a lost one is asked
 * again.
 */
final class HostMemory {
    private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);
    private static final VarHandle INT = JAVA_INT.varHandle();
    private static final VarHandle LONG = JAVA_LONG.varHandle();
    private static final int PAGE_SHIFT = 12;
    private static final int ENTRIES = 1 << 16;

    /** Each entry is the complement of a page's number, so that 0 is no page. */
    private final long[] readable = new long[ENTRIES];

    private final long[] writable = new long[ENTRIES];

    long load(long address, int bytes) {
        return switch (bytes) {
            case 1 -> load8(address);
            case 2 -> load16(address);
            case 4 -> load32(address);
            default -> load64(address);
        };
    }

    long load8(long address) {
        check(readable, address, 1);
        return Byte.toUnsignedLong(ALL.get(JAVA_BYTE, address));
    }

    private long load16(long address) {
        check(readable, address, 2);
        return Short.toUnsignedLong(ALL.get(JAVA_SHORT_UNALIGNED, address));
    }

    private long load32(long address) {
        check(readable, address, 4);
        return Integer.toUnsignedLong(ALL.get(JAVA_INT_UNALIGNED, address));
    }

    long load64(long address) {
        check(readable, address, 8);
        return ALL.get(JAVA_LONG_UNALIGNED, address);
    }

    void store(long address, int bytes, long value) {
        switch (bytes) {
            case 1 -> store8(address, value);
            case 2 -> store16(address, value);
            case 4 -> store32(address, value);
            default -> store64(address, value);
        }
    }

    private void store8(long address, long value) {
        check(writable, address, 1);
        ALL.set(JAVA_BYTE, address, (byte) value);
    }

    private void store16(long address, long value) {
        check(writable, address, 2);
        ALL.set(JAVA_SHORT_UNALIGNED, address, (short) value);
    }

    private void store32(long address, long value) {
        check(writable, address, 4);
        ALL.set(JAVA_INT_UNALIGNED, address, (int) value);
    }

    void store64(long address, long value) {
        check(writable, address, 8);
        ALL.set(JAVA_LONG_UNALIGNED, address, value);
    }

    /** Volatile, because arm64 never lets an acquiring load pass an earlier releasing store. */
    long loadOrdered(long address, int bytes) {
        checkAtomic(readable, address, bytes);
        if (bytes == Long.BYTES) {
            return (long) LONG.getVolatile(ALL, address);
        }
        return (int) INT.getVolatile(ALL, address & -4) >>> (8 * (address & 3)) & Bits.maskOfBytes(bytes);
    }

    void storeOrdered(long address, int bytes, long value) {
        checkAtomic(writable, address, bytes);
        if (bytes == Long.BYTES) {
            LONG.setVolatile(ALL, address, value);
            return;
        }
        long old;
        do {
            old = loadOrdered(address, bytes);
        } while (compareAndExchange(address, bytes, old, value) != old);
    }

    /**
     * Answers the old value. Java updates nothing smaller than an int atomically, so those go through the int around
     * them.
     */
    long compareAndExchange(long address, int bytes, long expected, long desired) {
        checkAtomic(writable, address, bytes);
        if (bytes == Long.BYTES) {
            return (long) LONG.compareAndExchange(ALL, address, expected, desired);
        }
        int shift = 8 * (int) (address & 3);
        long mask = Bits.maskOfBytes(bytes);
        while (true) {
            int word = (int) INT.getVolatile(ALL, address & -4);
            long old = word >>> shift & mask;
            int updated = word ^ (int) ((old ^ desired) & mask) << shift;
            if (old != (expected & mask) || (boolean) INT.compareAndSet(ALL, address & -4, word, updated)) {
                return old;
            }
        }
    }

    boolean isReadable(long address) {
        return isKnown(readable, address, 1) || probe(readable, address);
    }

    /** Faults unless the whole range may be read or, if {@code writing}, written. */
    void checkRange(long address, long length, boolean writing) {
        for (long at = address;
                Long.compareUnsigned(at - address, length) < 0;
                at = (at | ((1 << PAGE_SHIFT) - 1)) + 1) {
            check(writing ? writable : readable, at, 1);
        }
    }

    /** To be called once the range may have been unmapped or protected. */
    void forget(long address, long length) {
        long pages = Math.min((length >>> PAGE_SHIFT) + 2, ENTRIES);
        for (long page = 0; page < pages; page++) {
            int entry = entry(address + (page << PAGE_SHIFT));
            readable[entry] = 0;
            writable[entry] = 0;
        }
    }

    private void checkAtomic(long[] table, long address, int bytes) {
        check(table, address, bytes);
        if ((address & (bytes - 1)) != 0) {
            throw Fault.misaligned(address);
        }
    }

    private void check(long[] table, long address, int bytes) {
        if (!isKnown(table, address, bytes)) {
            checkSlowly(table, address, bytes);
        }
    }

    /**
     * The entry is that of the first byte and the tag that of the last, so an access across two pages is never known.
     */
    private static boolean isKnown(long[] table, long address, int bytes) {
        return table[entry(address)] == tag(address + bytes - 1);
    }

    private void checkSlowly(long[] table, long address, int bytes) {
        if (!probe(table, address)
                || (tag(address + bytes - 1) != tag(address) && !probe(table, address + bytes - 1))) {
            throw Fault.unmapped(address);
        }
    }

    private boolean probe(long[] table, long address) {
        boolean allowed = isKnown(table, address, 1)
                || (address > 0 && (table == writable ? Kernel.canWrite(address) : Kernel.canRead(address)));
        if (allowed) {
            table[entry(address)] = tag(address);
        }
        return allowed;
    }

    private static int entry(long address) {
        return (int) (address >>> PAGE_SHIFT) & (ENTRIES - 1);
    }

    private static long tag(long address) {
        return ~(address >>> PAGE_SHIFT);
    }
}
