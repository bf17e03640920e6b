package weft.jit.arm64.isa;

/** A register that a load or a store moves. */
public sealed interface Transferred extends Operand permits GprOrZr, V {}
