package weft.jit.arm64.isa;

/** The register that reads as zero and discards what is written. */
public enum Zr implements GprOrZr {
    ZR;

    @Override
    public int bits() {
        return 31;
    }
}
