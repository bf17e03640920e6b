package weft.jit.arm64.isa;

/** One machine instruction. Constructors refuse every combination of operands that has no defined meaning. */
public sealed interface Insn permits Alu, Memory, Atomic, Branch, Floating, Simd, Control {
    /** The size of every instruction. */
    int BYTES = 4;

    int encode();
}
