package weft.runtime;

/**
 * Hears from a machine, on one thread and in program order. Tasks that have more to say wait until a call returns, so a
 * listener must not call the machine's {@code run}, {@code finish} or {@code close}.
 */
public interface MachineListener {
    /** Whole pieces of text for stream 1 or 2, if the options send output here. */
    default void output(int stream, byte[] bytes) {}

    /** The prompt's echo of a value. The name is empty for an expression. */
    default void value(String name, String type, String text) {}

    /** Of the running input's variables that take their name from something else, this many now have a value. */
    default void declared(int count) {}

    /** In a session, a spawned task has panicked outside any scope. */
    default void taskPanicked(Panic panic) {}
}
