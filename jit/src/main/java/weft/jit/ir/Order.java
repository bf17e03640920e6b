package weft.jit.ir;

/** The memory ordering of an atomic operation or a fence. */
public enum Order {
    RELAXED,
    ACQUIRE,
    RELEASE,
    ACQ_REL;

    public boolean acquires() {
        return this == ACQUIRE || this == ACQ_REL;
    }

    public boolean releases() {
        return this == RELEASE || this == ACQ_REL;
    }
}
