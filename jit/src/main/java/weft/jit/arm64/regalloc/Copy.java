package weft.jit.arm64.regalloc;

/**
 * Brings the value {@code source}, which is at {@code from}, to {@code to}, where it is known as {@code target}. The
 * two values differ only when the target is a phi.
 */
record Copy(int source, int from, int target, int to) {
    /** Stands for the value's slot in the frame, which is chosen later. */
    static final int HOME = -2;

    /** Stands for no location: the value is a constant, and is rematerialised. */
    static final int REMATERIALISED = -3;

    static Copy of(int value, int from, int to) {
        return new Copy(value, from, value, to);
    }

    boolean isRedundant() {
        return from == to && from != HOME;
    }

    boolean isSpill() {
        return to == HOME && source == target;
    }
}
