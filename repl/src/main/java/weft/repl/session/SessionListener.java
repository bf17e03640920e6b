package weft.repl.session;

import weft.runtime.MachineListener;

/** Hears what a session's programs print, and what the session has to say about them. */
public interface SessionListener extends MachineListener {
    /** Whole lines that are no failure, such as the callers that still use an old definition. */
    default void notice(String text) {}
}
