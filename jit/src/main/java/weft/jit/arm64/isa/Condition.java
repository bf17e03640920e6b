package weft.jit.arm64.isa;

/** A test of the flags. */
public enum Condition implements Operand.Numbered {
    EQ,
    NE,
    HS,
    LO,
    MI,
    PL,
    VS,
    VC,
    HI,
    LS,
    GE,
    LT,
    GT,
    LE,
    AL,
    NV;

    private static final Condition[] ALL = values();

    /** The opposite test. AL and NV both always hold, so neither has one. */
    public Condition inverted() {
        Form.require(isInvertible(), "the opposite of always");
        return ALL[bits() ^ 1];
    }

    public boolean isInvertible() {
        return this != AL && this != NV;
    }

    /** Whether the test passes, given N, Z, C and V in bits 3 to 0. */
    public boolean holds(int nzcv) {
        boolean negative = (nzcv & 8) != 0;
        boolean zero = (nzcv & 4) != 0;
        boolean carry = (nzcv & 2) != 0;
        boolean overflow = (nzcv & 1) != 0;
        return switch (this) {
            case EQ -> zero;
            case HS -> carry;
            case MI -> negative;
            case VS -> overflow;
            case HI -> carry && !zero;
            case GE -> negative == overflow;
            case GT -> negative == overflow && !zero;
            case AL, NV -> true;
            case NE, LO, PL, VC, LS, LT, LE -> !inverted().holds(nzcv);
        };
    }
}
