package weft.runtime;

import java.util.List;
import weft.runtime.host.Processor;

/**
 * How a machine is set up.
 *
 * @param workers the size of the pool, or 0 for the cores that this process may use
 * @param simulate whether to use the simulator, which any processor but arm64 does regardless
 * @param maxHeap in bytes, or 0 for half the memory that this process may use
 * @param arguments what {@code args()} answers
 * @param session whether a panic in a spawned task is only reported; otherwise it ends the program
 * @param perfMap whether to name the compiled functions for Linux's {@code perf}
 */
public record MachineOptions(
        int workers,
        boolean simulate,
        long maxHeap,
        List<String> arguments,
        Output output,
        boolean session,
        boolean perfMap) {
    public static final int MAX_WORKERS = 1024;

    public MachineOptions {
        simulate = simulate || !Processor.isArm64();
        arguments = List.copyOf(arguments);
    }

    public MachineOptions(
            int workers, boolean simulate, long maxHeap, List<String> arguments, Output output, boolean session) {
        this(workers, simulate, maxHeap, arguments, output, session, false);
    }

    MachineOptions simulated() {
        return new MachineOptions(workers, true, maxHeap, arguments, output, session, perfMap);
    }

    /** Where the program's stdout and stderr go. */
    public enum Output {
        /** To the process's own. */
        DIRECT,
        /** To {@link MachineListener#output}. */
        LISTENER
    }
}
