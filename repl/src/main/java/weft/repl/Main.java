package weft.repl;

import java.io.Console;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import weft.repl.session.ClassPath;
import weft.repl.session.Failure;
import weft.repl.session.Session;
import weft.repl.terminal.Shell;
import weft.runtime.MachineOptions.Output;
import weft.runtime.host.Exit;
import weft.runtime.host.StandardInput;
import weft.runtime.host.StandardOutput;

/** The {@code weft} command. */
public final class Main {
    private static final String VERSION = "Weft 0.1.0";

    private Main() {}

    public static void main(String[] arguments) {
        StreamConsole console = new StreamConsole(StandardOutput.out(), StandardOutput.err());
        int status;
        try {
            status = run(Options.parse(List.of(arguments)), new StandardInput(), console);
        } catch (RuntimeException | Error e) {
            Failure failure = e instanceof Failure known ? known : Failure.internal("runtime", e);
            console.report(failure.result());
            status = failure.result().status();
        }
        // All output is written, and the system stops workers faster than an orderly shutdown would.
        Exit.now(status);
    }

    @SuppressWarnings("SystemConsoleNull") // From JDK 25 on it is null again when a stream is redirected.
    static boolean isTerminal() {
        Console console = System.console();
        return console != null && console.isTerminal();
    }

    static int run(Options options, InputStream in, StreamConsole console) {
        if (options.action() == Options.Action.HELP || options.action() == Options.Action.VERSION) {
            console.show(options.action() == Options.Action.HELP ? Usage.text() : VERSION + "\n");
            return console.exitStatus(0);
        }
        if (options.action() == Options.Action.INTERACT && isTerminal()) {
            return Shell.run(VERSION, options.machine(Output.LISTENER), options.compiler(), options.file());
        }
        Session session = new Session(options.machine(Output.DIRECT), options.compiler(), Path.of(""), console);
        Termination.onSignals(session);
        try {
            Batch batch = new Batch(session, in, console);
            if (options.action() == Options.Action.INTERACT) {
                ClassPath.open();
                if (StandardInput.isTerminal()) {
                    batch.handleTerminalKeys();
                }
            }
            return batch.run(options);
        } finally {
            session.flush();
        }
    }
}
