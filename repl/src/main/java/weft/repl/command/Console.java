package weft.repl.command;

import java.io.IOException;
import weft.repl.debugging.Investigation;
import weft.repl.session.Failure;
import weft.repl.session.Result;
import weft.repl.session.SessionListener;
import weft.repl.text.Palette;
import weft.runtime.Panic;

/** Where a session's user is: at a terminal, or at the ends of pipes. */
public interface Console extends SessionListener, Investigation.Findings {
    /** Longer echoes are cut short. {@code print} shows all of a value. */
    int ECHO_LIMIT = 4000;

    /** Whole lines that answer a command, already safe to show. */
    @Override
    void show(String text);

    @Override
    void notice(String text);

    Palette palette();

    /** Asks a question whose answer is yes or no. Where nobody can answer, it is no. */
    boolean confirm(String question);

    /** Lends the terminal to a program until it ends, and answers its status; a {@link Failure} if there is none. */
    default int lendTo(ProcessBuilder program) throws IOException, InterruptedException {
        throw Failure.refused("that needs a terminal");
    }

    default void report(Result result) {
        if (!result.message().isEmpty()) {
            notice(result.message());
        }
    }

    @Override
    default void taskPanicked(Panic panic) {
        notice("a background task failed\n" + new Result.Panicked(panic).message());
    }
}
