package weft.jit.pipeline;

import java.util.function.Supplier;

/** Runs a job in the background, while the compiler goes on with others. */
public interface Background {
    /** Starts the job. The supplier is a future: it waits for the result, or throws what the job threw. */
    <T> Supplier<T> begin(Supplier<T> job);
}
