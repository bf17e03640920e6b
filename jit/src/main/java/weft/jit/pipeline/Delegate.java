package weft.jit.pipeline;

import java.util.function.Supplier;

/** Somewhere for a job to run while the compiler goes on with others. */
public interface Delegate {
    /** Starts the job. The answer waits for its result, or throws what it threw. */
    <T> Supplier<T> begin(Supplier<T> job);
}
