package weft.jit.abi;

/**
 * The one definition of each offset and size that Java needs before it has compiled the runtime. The runtime reads one
 * as {@code abi("NAME")}, and puts a field there with {@code @at}.
 */
public enum Abi {
    OBJECT_TYPE(0),
    OBJECT_COUNT(8),
    FIRST_FIELD(16),
    /** A string is laid out as an array is. */
    ARRAY_LENGTH(16),
    ARRAY_ELEMENTS(24),
    CLOSURE_CODE(16),
    CELL_VALUE(16),

    /** From x29 to the saved registers, which lie in consecutive words in ascending order. */
    FRAME_SAVES(16),
    /** What a frame sets aside for the loan of a global's object. */
    LOAN_ROOM(16),
    /** From x28 to the stack limit. */
    CONTEXT_LIMIT(0),
    /** Under the limit, and part of the stack all the same. */
    STACK_SLACK(128),

    /** In an alternate signal stack of the runtime's: its own address negated, and the handler to go to. */
    SIGNAL_MARK(0),
    SIGNAL_HANDLER(8);

    public final int bytes;

    Abi(int bytes) {
        this.bytes = bytes;
    }
}
