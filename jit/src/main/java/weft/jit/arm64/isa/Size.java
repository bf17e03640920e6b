package weft.jit.arm64.isa;

/** The size of an atomic or ordered access. */
public enum Size implements Operand.Numbered {
    BYTE,
    HALF,
    WORD,
    DOUBLE;

    public int bytes() {
        return 1 << bits();
    }

    public Width width() {
        return this == DOUBLE ? Width.W64 : Width.W32;
    }
}
