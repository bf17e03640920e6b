package weft.jit.arm64.isa;

/** The stack pointer. */
public enum Sp implements GprOrSp {
    SP;

    @Override
    public int bits() {
        return 31;
    }
}
