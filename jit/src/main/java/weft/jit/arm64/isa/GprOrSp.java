package weft.jit.arm64.isa;

/** What a field holds when its number 31 means the stack pointer. */
public sealed interface GprOrSp extends Gpr permits X, Sp {}
