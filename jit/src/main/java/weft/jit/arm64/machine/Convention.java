package weft.jit.arm64.machine;

/** Hands out the places of a call's arguments, from left to right, as AAPCS64 does. Its results are placed likewise. */
public final class Convention {
    private int general;
    private int floats;
    private int stackWords;

    /** A register, or once those of its kind have run out, an {@link Locations#outgoing} word. */
    public int next(boolean isFloat) {
        if ((isFloat ? floats : general) == Locations.ARGUMENT_REGISTERS) {
            return Locations.outgoing(stackWords++);
        }
        return isFloat ? Locations.FIRST_FLOAT + floats++ : general++;
    }

    public int stackWords() {
        return stackWords;
    }
}
