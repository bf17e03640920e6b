package weft.runtime;

import java.util.List;

/**
 * One task, as it was a moment ago.
 *
 * @param state {@code running}, {@code ready} or {@code waiting}
 * @param waitsFor such as {@code a receive} or {@code a lock held by task 3}; empty unless it is waiting
 * @param object an address inside the object that it waits on, or 0
 * @param backtrace empty unless it is waiting
 */
public record TaskInfo(
        long id, String function, String state, String waitsFor, long object, List<Panic.Frame> backtrace) {}
