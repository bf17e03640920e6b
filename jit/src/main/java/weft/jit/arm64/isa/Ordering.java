package weft.jit.arm64.isa;

/** The memory ordering of an atomic update. */
public enum Ordering implements Operand.Numbered {
    RELAXED,
    RELEASE,
    ACQUIRE,
    ACQ_REL
}
