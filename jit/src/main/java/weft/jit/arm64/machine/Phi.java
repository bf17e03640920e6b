package weft.jit.arm64.machine;

/** A value that is one of its inputs, according to the predecessor that control came from. */
public final class Phi {
    public final int result;

    /** One value per predecessor, in their order. */
    public final IntList inputs = new IntList();

    /** Where the result is on entry to the block, once registers are allocated. */
    public int location = Locations.NONE;

    public Phi(int result) {
        this.result = result;
    }
}
