package weft.runtime;

/** Why a task is parked, in the order of the {@code WAIT_} constants of {@code tasks/park.lx}. */
enum WaitReason {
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
    LOCK("a lock"),
    INTENT("an intent");

    private final String awaited;

    WaitReason(String awaited) {
        this.awaited = awaited;
    }

    /** What follows "waits for". The holder is the id of the task in the way, or 0. */
    String describe(long holder) {
        return holder == 0 ? awaited : awaited + (this == LOCK ? " held by task " : " run by task ") + holder;
    }
}
