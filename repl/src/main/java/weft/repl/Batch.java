package weft.repl;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import weft.jit.check.api.Echo;
import weft.repl.command.Evaluator;
import weft.repl.debugging.DebugRun;
import weft.repl.input.Brackets;
import weft.repl.input.Inputs;
import weft.repl.input.PipedLines;
import weft.repl.input.SourceBytes;
import weft.repl.session.Failure;
import weft.repl.session.Result;
import weft.repl.session.Session;
import weft.repl.session.SourceFiles;
import weft.runtime.host.Signal;

/** Everything that needs no terminal: scripts, piped input, and compiling only. */
public final class Batch {
    private final Session session;
    private final InputStream in;
    private final StreamConsole console;
    private final Evaluator evaluator;
    private boolean typed;

    /** {@code in} must not buffer, since programs read the lines between inputs from the same file directly. */
    public Batch(Session session, InputStream in, StreamConsole console) {
        this.session = session;
        this.in = in;
        this.console = console;
        evaluator = new Evaluator(session, console);
    }

    /** Does what the options ask, and answers the exit status. */
    public int run(Options options) {
        try {
            int status = options.action() == Options.Action.INTERACT
                    ? piped(options.file())
                    : reported(script(options)).status();
            return console.exitStatus(status);
        } catch (Failure e) {
            return reported(e.result()).status();
        }
    }

    /** Call it if the inputs come from a terminal. Ctrl-C and Ctrl-\ then do what they do at the prompt. */
    void handleTerminalKeys() {
        typed = true;
    }

    private Result script(Options options) {
        String file = options.file();
        String code = options.code();
        String name = file != null ? file : code != null ? "<code>" : "<stdin>";
        String text = file != null ? session.read(file) : code != null ? terminated(code) : wholeInput();
        switch (options.action()) {
            case CHECK -> session.checkScript(name, text);
            case DUMP_ASM -> console.show(session.listUnlinked(session.checkScript(name, text)));
            default -> {
                return options.debug().isEnabled()
                        ? new DebugRun(session.debugRunner(), console).run(name, text, false, options.debug())
                        : session.runScript(name, text);
            }
        }
        return Result.ok();
    }

    /** As at the prompt, the last semicolon of {@code -e} is optional. */
    private String terminated(String code) {
        Brackets brackets = Brackets.of(code);
        return !brackets.hasCode() || brackets.isTerminated() || !session.isComplete(code) ? code : code + "\n;";
    }

    /** Goes on after a failed input, and answers the first failure's status. Ctrl-C at a terminal is no failure. */
    private int piped(@Nullable String first) {
        PipedLines lines = new PipedLines(in, session.sharedInput());
        Inputs inputs = new Inputs(() -> line(lines), session::isComplete);
        if (typed) {
            Signal.INT.handle(() -> {
                inputs.abandon();
                session.interrupt();
            });
            Signal.onQuit(evaluator::showTasks);
        }
        Result result = first == null ? Result.ok() : reported(session.load(first));
        if (result instanceof Result.Refused) {
            return result.status();
        }
        int status = result.status();
        boolean ended = false;
        while (!ended && !(result instanceof Result.Exited) && !console.isClosed()) {
            String input = inputs.next();
            ended = input == null;
            result = input == null ? reported(session.finish()) : evaluator.evaluate(input, Echo.VALUES);
            boolean dismissed = typed && result instanceof Result.Interrupted;
            status = status == 0 && !dismissed ? result.status() : status;
        }
        return result instanceof Result.Exited(int asked) && asked != 0 ? asked : status;
    }

    private String wholeInput() {
        try {
            return SourceBytes.read(in);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** Null if the input has ended. */
    private static @Nullable String line(PipedLines lines) {
        try {
            return lines.next();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static Failure unreadable(IOException e) {
        return Failure.refused("cannot read standard input: " + SourceFiles.reason(e));
    }

    private Result reported(Result result) {
        console.report(result);
        return result;
    }
}
