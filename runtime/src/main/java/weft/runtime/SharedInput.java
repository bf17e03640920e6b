package weft.runtime;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.OptionalInt;

/**
 * The state of line-end handling, which the shell and its programs share since they take turns to read standard input. It belongs to
 * whichever is reading, and is laid out as {@code SharedInput} of {@code io/input.lx}.
 */
public final class SharedInput {
    private static final int HELD = 0;
    private static final int HOLDS = 1;
    private static final int AFTER_CR = 2;
    private static final int CR_ENDS_LINES = 3;
    private static final int WORDS = 4;

    /** It is never freed, since a task may outlast its session. */
    private final MemorySegment words = Arena.global().allocate(JAVA_LONG, WORDS);

    /** Keeps a byte that was read ahead, for whoever reads next. */
    public void hold(int next) {
        words.setAtIndex(JAVA_LONG, HELD, next);
        set(HOLDS, true);
    }

    public OptionalInt takeHeld() {
        return take(HOLDS) ? OptionalInt.of((int) words.getAtIndex(JAVA_LONG, HELD)) : OptionalInt.empty();
    }

    /** A line has ended in a CR. If {@code undecided}, nothing was read after it, and so an LF may yet belong to it. */
    public void endInCr(boolean undecided) {
        set(CR_ENDS_LINES, true);
        set(AFTER_CR, undecided);
    }

    /** A line has ended in LF or CRLF, so a CR in the lines that a program reads next is data. */
    public void endInLineFeed() {
        set(CR_ENDS_LINES, false);
    }

    /** Whether an LF that comes next would belong to the last line. The caller is about to read that byte. */
    public boolean takeAfterCr() {
        return take(AFTER_CR);
    }

    long address() {
        return words.address();
    }

    private boolean take(int flag) {
        boolean was = words.getAtIndex(JAVA_LONG, flag) != 0;
        set(flag, false);
        return was;
    }

    private void set(int flag, boolean value) {
        words.setAtIndex(JAVA_LONG, flag, value ? 1 : 0);
    }
}
