package weft.repl.debugging;

import org.jspecify.annotations.Nullable;

/**
 * What to find out about a program.
 *
 * @param explore how many schedules to try, or 0
 * @param traceFile where to write Chrome trace JSON
 * @param timeline whether to draw the trace as text
 */
public record DebugOptions(
        boolean races,
        @Nullable Long seed,
        long explore,
        @Nullable String traceFile,
        boolean timeline) {
    public static final DebugOptions NONE = new DebugOptions(false, null, 0, null, false);

    public boolean isEnabled() {
        return races || seed != null || explore > 0 || traces();
    }

    boolean traces() {
        return traceFile != null || timeline;
    }
}
