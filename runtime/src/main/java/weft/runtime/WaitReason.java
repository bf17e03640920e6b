package weft.runtime;

import weft.jit.abi.LibraryName;
import weft.runtime.link.Layout;

/** Why a task is parked, named as in the {@code WAIT_} constants of {@code tasks/park.lx}. */
enum WaitReason implements LibraryName.OfConstant, LibraryName.Exported {
    RECEIVE("a receive"),
    SEND("a send"),
    SELECT("a select"),
    SLEEP("a timer"),
    SCOPE("the tasks of a scope"),
    UNWINDING("cancelled tasks to unwind"),
    CONDITION("a condvar"),
    SEMAPHORE("a semaphore"),
    FUTEX("a futex"),
    THREAD("a thread to end"),
    QUIESCE("all other tasks to end"),
    OUTPUT("output to be read"),
    LOCK("a lock"),
    INTENT("an intent");

    private final String awaited;

    WaitReason(String awaited) {
        this.awaited = awaited;
    }

    @Override
    public String symbol() {
        return "rt.WAIT_" + name();
    }

    static WaitReason of(Layout layout, long value) {
        return layout.choice(values(), value);
    }

    /** What follows "waits for". The variable may be empty, and the id of the task in the way may be 0. */
    String describe(String variable, long holder) {
        String what = awaited;
        if (!variable.isEmpty()) {
            what = this == RECEIVE || this == SEND ? awaited + " on " + variable : variable + ", " + awaited;
        }
        return holder == 0 ? what : what + (this == LOCK ? " held by task " : " run by task ") + holder;
    }
}
