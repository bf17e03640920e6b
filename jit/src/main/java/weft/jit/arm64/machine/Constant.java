package weft.jit.arm64.machine;

/** A value that no instruction defines. It is made wherever it is wanted, and never spilled. */
public sealed interface Constant {
    /** An integer, or the bits of a double. */
    record Bits(long bits) implements Constant {}

    record Address(String symbol) implements Constant {}

    /** The 4 KiB page that holds the start of {@code symbol}. */
    record Page(String symbol) implements Constant {}

    /** The address that is {@code offset} bytes into the function's own memory in its frame. */
    record Local(int offset) implements Constant {}
}
