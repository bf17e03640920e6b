package weft.runtime.sim;

import weft.jit.arm64.isa.Width;

/** The low part of a word. Java takes a shift's count modulo 64, so a shift by {@code -size} is one by 64 - size. */
final class Bits {
    private Bits() {}

    static long signed(long value, int size) {
        return value << -size >> -size;
    }

    static long unsigned(long value, int size) {
        return value << -size >>> -size;
    }

    static long mask(Width width) {
        return unsigned(-1L, width.size());
    }

    static long maskOfBytes(int bytes) {
        return unsigned(-1L, bytes * Byte.SIZE);
    }
}
