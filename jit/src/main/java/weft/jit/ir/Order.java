package weft.jit.ir;

/** The memory ordering of an atomic operation or a fence. */
public enum Order {
    RELAXED,
    ACQUIRE,
    RELEASE,
    ACQ_REL
}
