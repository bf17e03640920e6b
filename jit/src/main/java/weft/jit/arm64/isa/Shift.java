package weft.jit.arm64.isa;

/** A way to shift a register. */
public enum Shift implements Operand.Numbered {
    LSL,
    LSR,
    ASR,
    ROR
}
