package weft.jit.ir;

/** What an instruction answers. */
public enum ValueType {
    /** A word: an integer, a boolean or a bare address. */
    I64,
    F64,
    /**
     * A counted object, or null. Null and the objects of the data section have no counts, so a constant or the address
     * of a symbol will do for one. Expansion turns the counts into the runtime's code, and then makes these words.
     */
    REF,
    VOID;

    ValueType erased() {
        return this == REF ? I64 : this;
    }
}
