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
    /** A reference in a mutable slot, read without a count: good only until the next call, check or release. */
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
        return type == ValueType.F64 ? F64 : I64;
    }

    public int bytes() {
        return bytes;
    }

    public boolean signed() {
        return signed;
    }

    public ValueType type() {
        return this == F64 ? ValueType.F64 : ValueType.I64;
    }
}
