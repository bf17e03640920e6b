package weft.runtime.sim;

import java.util.function.ToLongFunction;

/** Runs every simulated thread on one real one, in virtual time. Times are in nanoseconds. */
sealed interface VirtualThreads permits Interleaver, ManyCoreMachine {
    long NEVER = Long.MAX_VALUE;

    /** The running thread's time. */
    long now();

    long instructionCount();

    Core start(long entry, long... arguments);

    boolean isAlive(long identity);

    /** Lets another thread run. */
    void endTurn();

    /** Puts the running thread to sleep. {@code awaited} is the address of a futex, or the identity of a thread. */
    void block(long awaited, long until);

    /** Answers how many it woke. */
    int wake(long awaited, int most);

    /** How many processors the machine says that it has. */
    int processors();

    /** The running thread's processor, or -1 if threads have none of their own. */
    int currentProcessor();

    /** The C function of this name, with whatever the machine must do beside it. */
    default ToLongFunction<Core> around(String name, ToLongFunction<Core> function) {
        return function;
    }

    /** To be called after code has been written or patched. */
    default void codeChanged() {}

    /**
     * Runs all threads until this one has finished. The others then stand still until the next call. As on the
     * processor, the fault handler serves only those others, which are the runtime's own.
     *
     * @throws Halted if it never will
     */
    void finish(Core awaited, CodeCache code, long faultHandler);
}
