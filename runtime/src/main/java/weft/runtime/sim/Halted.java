package weft.runtime.sim;

/** A run in virtual time cannot go on: it is deadlocked or livelocked, or it has aborted. */
public final class Halted extends RuntimeException {
    private static final long serialVersionUID = 1;

    Halted(String why) {
        super(why);
    }
}
