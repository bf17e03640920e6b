package weft.jit.arm64.machine;

/** A value that no instruction defines. It is made wherever it is wanted, and never spilled. */
public sealed interface Constant {
    /** Whether one instruction is sure to make it. */
    default boolean isCheap() {
        return this instanceof Bits(long bits) && bits >= Short.MIN_VALUE && bits <= Short.MAX_VALUE;
    }

    /** An integer, or the bits of a double. */
    record Bits(long bits) implements Constant {}

    record Address(String symbol, long addend) implements Constant {}

    /** The word at {@code symbol}, which never changes. */
    record Contents(String symbol) implements Constant {}

    /** The 4 KiB page that holds the start of {@code symbol}. */
    record Page(String symbol) implements Constant {}

    /** The address that is {@code offset} bytes into the function's own memory in its frame. */
    record Local(int offset) implements Constant {}
}
