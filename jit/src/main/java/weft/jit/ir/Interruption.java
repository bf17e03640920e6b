package weft.jit.ir;

/**
 * What the runtime may do at a check, or at any check that is reached through a call. Each allows all that those
 * before it do, and the strictest call on the stack decides.
 */
public enum Interruption {
    /** Nothing that the program could see: the call is a step of a library operation, or of a clean-up. */
    NONE(""),
    /** A cancellation may unwind it. A library operation is under way, so the cycle collector must run no code. */
    CANCELLATION("cancellable"),
    /**
     * The cycle collector may run {@code dispose} too, but prefers not to: the statement may yet store what it read
     * before the call.
     */
    MID_STATEMENT("mid_statement"),
    /** Either may happen. */
    ANY("interruptible");

    private final String word;

    Interruption(String word) {
        this.word = word;
    }

    /** How the text form marks it. */
    public String word() {
        return word;
    }

    public Interruption limitedTo(Interruption other) {
        return compareTo(other) <= 0 ? this : other;
    }
}
