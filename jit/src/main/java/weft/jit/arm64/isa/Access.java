package weft.jit.arm64.isa;

/** A load or store of one register. The suffix names the register: w, x, or s, d, q for a {@link V}. */
public enum Access implements Operand {
    STRB(0b00_0_00),
    LDRB(0b00_0_01),
    LDRSB_X(0b00_0_10),
    LDRSB_W(0b00_0_11),
    STRH(0b01_0_00),
    LDRH(0b01_0_01),
    LDRSH_X(0b01_0_10),
    LDRSH_W(0b01_0_11),
    STR_W(0b10_0_00),
    LDR_W(0b10_0_01),
    LDRSW_X(0b10_0_10),
    STR_X(0b11_0_00),
    LDR_X(0b11_0_01),
    STR_S(0b10_1_00),
    LDR_S(0b10_1_01),
    STR_D(0b11_1_00),
    LDR_D(0b11_1_01),
    STR_Q(0b00_1_10),
    LDR_Q(0b00_1_11);

    private final int bits;

    Access(int bits) {
        this.bits = bits;
    }

    @Override
    public int bits() {
        return bits;
    }

    /** The base-2 logarithm of the bytes moved. */
    public int scale() {
        return this == STR_Q || this == LDR_Q ? 4 : bits >> 3;
    }

    public int bytes() {
        return 1 << scale();
    }

    public boolean isVector() {
        return (bits & 0b100) != 0;
    }

    public boolean isLoad() {
        return (bits & 0b11) != 0 && this != STR_Q;
    }
}
