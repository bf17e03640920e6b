package weft.jit.arm64.isa;

/** What a field holds when its number 31 means the zero register. */
public sealed interface GprOrZr extends Gpr, Transferred permits X, Zr {}
