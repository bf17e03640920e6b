package weft.jit.ir;

/** How a word is held in memory. A load extends it to 64 bits and a store truncates it. */
public enum Width {
    I8(1, true),
    U8(1, false),
    I16(2, true),
    U16(2, false),
    I32(4, true),
    U32(4, false),
    I64(8, true),
    /** A reference. {@link Op#LOAD} and {@link Op#STORE} say what becomes of its count. */
    REF(8, true),
    F64(8, true);

    private final int bytes;
    private final boolean signed;

    Width(int bytes, boolean signed) {
        this.bytes = bytes;
        this.signed = signed;
    }

    /** The width of a whole word of this type. */
    public static Width of(ValueType type) {
        return switch (type) {
            case F64 -> F64;
            case REF -> REF;
            case I64, TUPLE, VOID -> I64;
        };
    }

    public int bytes() {
        return bytes;
    }

    public boolean signed() {
        return signed;
    }

    public ValueType type() {
        return switch (this) {
            case F64 -> ValueType.F64;
            case REF -> ValueType.REF;
            default -> ValueType.I64;
        };
    }
}
