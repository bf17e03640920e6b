package weft.jit.arm64.isa;

/** A load or store of two registers. */
public enum PairAccess implements Operand {
    STP_W(0b00_0_0),
    LDP_W(0b00_0_1),
    LDPSW_X(0b01_0_1),
    STP_X(0b10_0_0),
    LDP_X(0b10_0_1),
    STP_D(0b01_1_0),
    LDP_D(0b01_1_1),
    STP_Q(0b10_1_0),
    LDP_Q(0b10_1_1);

    private final int bits;

    PairAccess(int bits) {
        this.bits = bits;
    }

    @Override
    public int bits() {
        return bits;
    }

    /** The access made for each of the two. */
    public Access each() {
        return switch (this) {
            case STP_W -> Access.STR_W;
            case LDP_W -> Access.LDR_W;
            case LDPSW_X -> Access.LDRSW_X;
            case STP_X -> Access.STR_X;
            case LDP_X -> Access.LDR_X;
            case STP_D -> Access.STR_D;
            case LDP_D -> Access.LDR_D;
            case STP_Q -> Access.STR_Q;
            case LDP_Q -> Access.LDR_Q;
        };
    }
}
