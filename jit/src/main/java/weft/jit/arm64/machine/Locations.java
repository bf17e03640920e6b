package weft.jit.arm64.machine;

/**
 * Where a word can be, as an int: xn is n, dn is 32 + n, and words of the frame follow. A set of registers is a long
 * with those bits.
 */
public final class Locations {
    public static final int NONE = -1;
    public static final int FIRST_FLOAT = 32;
    public static final int REGISTER_COUNT = 64;
    public static final int ARGUMENT_REGISTERS = 8;

    /** Holds the target of an indirect call, and, on entry, the address of the arguments that are on the stack. */
    public static final int INDIRECT = 8;

    /** Free for use within one operation or one group of moves. */
    public static final int SCRATCH = 16;

    public static final int CONTEXT = 28;
    public static final int ZERO = 31;

    /** Carries a word from one place in the frame to another. */
    public static final int COPY_SCRATCH = FIRST_FLOAT + 30;

    public static final int FLOAT_SCRATCH = FIRST_FLOAT + 31;

    public static final long GENERAL = 0xffff_ffffL;
    public static final long FLOAT = ~GENERAL;

    /** x0-x15, d0-d7 and d16-d29. */
    public static final long CALLER_SAVED = 0x3fff_00ff_0000_ffffL;

    /** x19-x27. Leaving d8-d15 alone takes 64 bytes off every suspended stack, and eight pairs off every switch. */
    public static final long CALLEE_SAVED = 0x0ff8_0000L;

    public static final long ALLOCATABLE = CALLER_SAVED | CALLEE_SAVED;

    private Locations() {}

    public static long bit(int register) {
        return 1L << register;
    }

    /** Whether {@code location} is one of {@code registers}. */
    public static boolean isIn(long registers, int location) {
        return isRegister(location) && (registers & bit(location)) != 0;
    }

    public static boolean isRegister(int location) {
        return location >= 0 && location < REGISTER_COUNT;
    }

    public static boolean isFloat(int location) {
        return isIn(FLOAT, location);
    }

    /** The word of the frame that keeps spilled values. */
    public static int slot(int index) {
        return REGISTER_COUNT + 2 * index;
    }

    /** The word at the bottom of the frame where a callee finds an argument. */
    public static int outgoing(int index) {
        return REGISTER_COUNT + 2 * index + 1;
    }

    public static boolean isOutgoing(int location) {
        return location >= REGISTER_COUNT && location % 2 == 1;
    }

    /** The index that {@link #slot} or {@link #outgoing} was given. */
    public static int index(int location) {
        return (location - REGISTER_COUNT) / 2;
    }
}
