package weft.runtime;

/**
 * Receives a machine's events, on one thread and in program order. Tasks that have more to say wait until a call returns, so a
 * listener must not call the machine's {@code run}, {@code finish} or {@code close}.
 */
public interface MachineListener {
    /** Whole pieces of text for stream 1 or 2, if the options send output here. */
    default void output(int stream, byte[] bytes) {}

    /** The prompt's echo of a value. The name is empty for an expression. */
    default void value(String name, String type, String text) {}

    /** The running input has now initialised this many of its variables that replace earlier definitions. */
    default void declared(int count) {}

    /** In a session, a spawned task has panicked outside any scope. */
    default void taskPanicked(Panic panic) {}
}
