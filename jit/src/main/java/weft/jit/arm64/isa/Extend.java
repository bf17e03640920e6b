package weft.jit.arm64.isa;

/** A way to widen the low part of a register. */
public enum Extend implements Operand.Numbered {
    UXTB,
    UXTH,
    UXTW,
    UXTX,
    SXTB,
    SXTH,
    SXTW,
    SXTX;

    /** How many bits of the register are read. */
    public int size() {
        return 8 << (bits() & 3);
    }

    public boolean isSigned() {
        return bits() >= 4;
    }
}
