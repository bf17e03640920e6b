package weft.jit.pipeline;

import weft.jit.ir.Function;

/** Is told of each step that the pipeline takes with a function, for dumps and timings. */
@FunctionalInterface
public interface PassListener {
    /**
     * Called after a step, with the function as it then is. The function must not be changed or kept.
     *
     * @param step one of {@link Pipeline#passNames}
     */
    void after(String step, Function function, long nanoseconds);

    /** Whether a pass should leave its {@linkplain Function#remarks remarks} on the function, for {@link #after}. */
    default boolean wantsRemarks(String step, Function function) {
        return false;
    }
}
