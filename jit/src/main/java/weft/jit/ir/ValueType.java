package weft.jit.ir;

/** What an instruction answers. References, addresses and booleans are {@link #I64}. */
public enum ValueType {
    I64,
    F64,
    VOID
}
