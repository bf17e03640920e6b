package weft.jit.opt.ownership;

import weft.jit.ir.Instruction;

/** A reason why an object is safe to use without one of its counts. It is shown the instructions of each block in order. */
interface Guarantee {
    /** Whether the count may be needed at this instruction, or after it. */
    boolean endsAt(Instruction it);

    /**
     * Whether it now depends on what it has seen on this path. Nothing is remembered for each path, so the count must then
     * be released before control forks or joins.
     */
    default boolean dependsOnPath() {
        return false;
    }

    /** The count has been released on this path. */
    default void endPath() {}
}
