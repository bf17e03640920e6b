package weft.jit.ir;

import weft.jit.abi.LibraryName;

/**
 * What the runtime may do at a check, or at any check that is reached through a call. Each allows all that those
 * of a lower level do, and the strictest call on the stack decides.
 */
public enum Interruption implements LibraryName.OfConstant, LibraryName.Exported {
    /** Nothing that the program could see: the call is a step of a library operation, or of a clean-up. */
    NONE("", 0),
    /** A cancellation may unwind it. A library operation is under way, so the cycle collector must run no code. */
    CANCELLATION("cancellable", 1),
    /**
     * The cycle collector may run {@code dispose} too, but prefers not to: the statement may yet store what it read
     * before the call.
     */
    MID_STATEMENT("mid_statement", 2),
    /** Either may happen. */
    ANY("interruptible", 3);

    private final String word;
    private final int level;

    Interruption(String word, int level) {
        this.word = word;
        this.level = level;
    }

    @Override
    public String symbol() {
        return "rt.INTERRUPTION_" + name();
    }

    /** How the text form marks it. */
    public String word() {
        return word;
    }

    /** The stricter of the two. */
    public Interruption limitedTo(Interruption other) {
        return level <= other.level ? this : other;
    }
}
