package weft.jit.arm64.isa;

/** Whether the base register is updated: after the access, never, or before it. */
public enum Indexing implements Operand {
    POST(0b01),
    OFFSET(0b10),
    PRE(0b11);

    private final int bits;

    Indexing(int bits) {
        this.bits = bits;
    }

    @Override
    public int bits() {
        return bits;
    }
}
