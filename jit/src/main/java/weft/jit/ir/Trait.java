package weft.jit.ir;

/** What sort of operation an {@link Op} is. Passes ask through its methods, such as {@link Op#isCall}. */
enum Trait implements Property {
    /** Expansion removes it, so the back end never meets it. */
    HIGH_LEVEL,
    /** It calls a function that the program names or computes. */
    CALLS,
    /** It reads or writes the memory at its first operand atomically. */
    ATOMIC,
    /** It reads or writes the memory at its first operand plus its immediate, and is not atomic. */
    ACCESSES,
    /** It drops a count of its operand. */
    RELEASES,
    /** A count passes between a reference and a bare word, which the optimiser must not relate to each other. */
    CONVERTS_COUNT,
    /** It compares its two operands, and answers 0 or 1. */
    COMPARES,
    COMMUTATIVE,
    ASSOCIATIVE,
    FLOAT_OPERANDS,
    FLOAT_RESULT
}
