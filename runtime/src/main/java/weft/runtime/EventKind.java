package weft.runtime;

import weft.jit.abi.LibraryName;

/** What the runtime can post to the mailbox that Java empties. */
public enum EventKind implements LibraryName.OfConstant, LibraryName.Exported {
    OUTPUT,
    VALUE,
    INPUT_ENDED,
    TASK_PANICKED,
    ALL_STILL,
    EXIT,
    WRITE_FAILED,
    DEADLOCK,
    DECLARED,
    BACKTRACE;

    @Override
    public String symbol() {
        return "rt.EVENT_" + name();
    }
}
