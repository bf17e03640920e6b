package weft.jit.arm64.isa;

/** A floating-point or vector register. The instruction decides how much of it is used. */
public enum V implements Transferred, Operand.Numbered {
    V0,
    V1,
    V2,
    V3,
    V4,
    V5,
    V6,
    V7,
    V8,
    V9,
    V10,
    V11,
    V12,
    V13,
    V14,
    V15,
    V16,
    V17,
    V18,
    V19,
    V20,
    V21,
    V22,
    V23,
    V24,
    V25,
    V26,
    V27,
    V28,
    V29,
    V30,
    V31;

    private static final V[] ALL = values();

    public static V of(int number) {
        return ALL[number];
    }
}
