package weft.runtime;

/** How a run, or the wait at the end of a script, ended. */
public sealed interface Outcome {
    record Finished(int status) implements Outcome {}

    record Panicked(Panic panic) implements Outcome {}

    record Interrupted() implements Outcome {}

    /** Some task called {@code exit}, stdout was closed, or a signal came. The machine runs nothing more. */
    record Exited(int status) implements Outcome {}
}
