package weft.jit.arm64.isa;

/** A general register. Number 31 is sp in some fields and the zero register in others; the subtypes say which. */
public sealed interface Gpr extends Operand permits GprOrSp, GprOrZr {}
