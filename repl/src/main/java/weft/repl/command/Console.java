package weft.repl.command;

import java.io.IOException;
import weft.repl.debugging.DebugRun;
import weft.repl.session.Failure;
import weft.repl.session.Result;
import weft.repl.session.SessionListener;
import weft.repl.text.Palette;
import weft.runtime.Panic;

/** How a session talks to its user: through a terminal, or through pipes. */
public interface Console extends SessionListener, DebugRun.Reporter {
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

    /** Runs a program on the terminal, and answers its status; a {@link Failure} if there is no terminal. */
    default int runInTerminal(ProcessBuilder program) throws IOException, InterruptedException {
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
