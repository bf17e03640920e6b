package weft.runtime.host;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import weft.jit.abi.Abi;

/** The address space that Java shares with compiled code. Nothing checks an address. */
@SuppressWarnings("restricted")
public final class Memory {
    /** An offset into this segment is an address. */
    public static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private Memory() {}

    public static long word(long address) {
        return ALL.get(JAVA_LONG, address);
    }

    /** The text of the lx {@code str} at {@code address}. A null one is empty. */
    public static String string(long address) {
        if (address == 0) {
            return "";
        }
        long length = ALL.get(JAVA_LONG, address + Abi.ARRAY_LENGTH.bytes);
        return new String(
                ALL.asSlice(address + Abi.ARRAY_ELEMENTS.bytes, length).toArray(JAVA_BYTE), StandardCharsets.UTF_8);
    }
}
