package weft.jit.arm64.isa;

/** How much of a general register an instruction uses. A 32-bit result clears the upper half. */
public enum Width implements Operand {
    W32,
    W64;

    /** All ones or all zeros, because some instructions state their width in two bits. */
    @Override
    public int bits() {
        return this == W32 ? 0 : -1;
    }

    public int size() {
        return this == W32 ? 32 : 64;
    }
}
