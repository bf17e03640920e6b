package weft.runtime;

import java.util.List;
import java.util.Set;

/**
 * One task, as it was a moment ago.
 *
 * @param state {@code running}, {@code ready} or {@code waiting}
 * @param waitsFor such as {@code a receive on jobs} or {@code a lock held by task 3}; empty unless it is waiting
 * @param backtrace for a task that is not waiting, at most the place where it was last seen
 * @param inside the symbols of the compiled functions in which that backtrace lies
 * @param backtraceIsComplete whether the backtrace has all of its frames
 */
public record TaskInfo(
        long id,
        String function,
        String state,
        String waitsFor,
        List<Panic.Frame> backtrace,
        Set<String> inside,
        boolean backtraceIsComplete) {}
