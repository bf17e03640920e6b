package weft.repl.terminal;

import java.io.IOError;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jline.reader.EndOfFileException;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.impl.DumbTerminal;
import org.jspecify.annotations.Nullable;
import weft.jit.Compiler;
import weft.jit.check.api.Echo;
import weft.jit.source.Source;
import weft.repl.command.Evaluator;
import weft.repl.input.Inputs;
import weft.repl.input.SourceBytes;
import weft.repl.session.ClassPath;
import weft.repl.session.CompilerOptions;
import weft.repl.session.Failure;
import weft.repl.session.Result;
import weft.repl.session.Session;
import weft.repl.text.Text;
import weft.runtime.Machine;
import weft.runtime.MachineOptions;
import weft.runtime.host.Exit;
import weft.runtime.host.Signal;

/** The loop of the interactive shell: read, evaluate, print. */
public final class Shell {
    /** JLine would log its troubles with stack traces. The field keeps the setting from being collected. */
    private static final Logger JLINE_LOG = Logger.getLogger("org.jline");

    private final Terminal terminal;
    private final Editor editor;
    private final Screen screen;
    private final Session session;
    private final Evaluator evaluator;
    private volatile boolean interrupted;

    private Shell(Terminal terminal, TerminalModes modes, MachineOptions options, CompilerOptions compiling)
            throws IOException {
        this.terminal = terminal;
        editor = new Editor(terminal);
        screen = new Screen(terminal, modes, editor);
        session = new Session(options, compiling, Path.of(""), screen);
        evaluator = new Evaluator(session, screen);
        // Building a terminal resets SIGINT, so until this line Ctrl-C would end the process.
        terminal.handle(Terminal.Signal.INT, _ -> interrupt());
        if (terminal instanceof DumbTerminal) {
            // JLine listens for no signal there.
            Signal.INT.handle(() -> terminal.raise(Terminal.Signal.INT));
        }
        Signal.onQuit(() -> {
            screen.signalled();
            evaluator.showTasks();
        });
        // The JVM's own shutdown would run JLine's hook beside ours, and either might set the modes last.
        Signal.TERM.handle(() -> leave(Signal.TERM));
        Signal.HUP.handle(() -> leave(Signal.HUP));
        ClassPath.open();
        editor.attach(session, screen.palette());
    }

    /** Talks to the user until they leave, after loading {@code file} if there is one. Answers the exit status. */
    public static int run(String version, MachineOptions options, CompilerOptions compiling, @Nullable String file) {
        return run(TerminalBuilder.builder().system(true), version, options, compiling, file);
    }

    /** For the training run: feeds {@code typed}, which must end in {@code :quit}, to a terminal that shows nothing. */
    public static int train(InputStream typed, MachineOptions options) {
        return run(
                TerminalBuilder.builder()
                        .system(false)
                        .streams(typed, OutputStream.nullOutputStream())
                        .type("xterm-256color")
                        .size(new Size(80, 24)),
                "",
                options,
                CompilerOptions.DEFAULT,
                null);
    }

    private static int run(
            TerminalBuilder kind,
            String version,
            MachineOptions options,
            CompilerOptions compiling,
            @Nullable String file) {
        JLINE_LOG.setLevel(Level.OFF);
        TerminalModes modes = new TerminalModes();
        try (Terminal terminal = kind.provider(TerminalBuilder.PROP_PROVIDER_FFM)
                .encoding(StandardCharsets.UTF_8)
                .stdinEncoding(SourceBytes.ENCODING)
                .stdoutEncoding(StandardCharsets.UTF_8)
                .dumb(true)
                .build()) {
            Shell shell = new Shell(terminal, modes, options, compiling);
            try {
                return shell.readEvalPrint(version, file);
            } finally {
                shell.screen.leave();
            }
        } catch (IOException | IOError e) {
            throw Failure.refused("cannot use the terminal: " + e.getMessage());
        } finally {
            modes.restore();
        }
    }

    private int readEvalPrint(String version, @Nullable String file) {
        Machine machine = session.machine();
        String banner = version + ", " + (machine.simulated() ? "simulated" : "native") + " arm64, "
                + Text.count(machine.workers(), "worker") + ". Try :help or :help tour.";
        screen.showHint(banner);
        Result result = file == null ? Result.ok() : busy(() -> load(file));
        if (result instanceof Result.Refused) {
            return result.status();
        }
        while (!(result instanceof Result.Exited)) {
            try {
                // After an interrupt the compiler may still be busy, and the prompt must not wait for it.
                if (!interrupted) {
                    editor.refresh(session.ask(Compiler::grammar));
                }
                Entry entry = screen.prompt("weft> ");
                result = busy(() -> evaluate(entry.forEditor() ? edited(entry.text()) : entry.text()));
            } catch (Failure e) {
                screen.report(e.result());
                interrupted = true;
            } catch (UserInterruptException e) {
                result = Result.ok();
            } catch (EndOfFileException e) {
                return 0;
            } catch (IOError e) {
                throw e;
            } catch (RuntimeException | Error e) {
                screen.report(Failure.internal("shell", e).result());
                // JLine may not have got as far as putting the handler back.
                terminal.handle(Terminal.Signal.INT, _ -> interrupt());
                interrupted = true;
            }
        }
        return result.status();
    }

    private Result load(String file) {
        Result result = session.load(file);
        screen.report(result);
        return result;
    }

    /** If the editor fails, the entry is back at the prompt as it was. */
    private String edited(String entry) {
        editor.resumeWith(entry);
        String text = Source.normalised(evaluator.edit(entry + "\n")).stripTrailing();
        editor.resumeWith("");
        // Any Ctrl-C so far was the editor's.
        interrupted = false;
        if (!text.isEmpty()) {
            editor.remember(text);
            screen.showHint(Text.printable(text));
        }
        return text;
    }

    /** An entry holds several inputs when it was pasted. They stop at the first failure. */
    private Result evaluate(String entry) {
        Inputs.Split split = Inputs.split(entry, session::isComplete);
        boolean asFile = split.isFile();
        for (String input : asFile ? List.of(entry) : split.inputs()) {
            Result result = interrupted
                    ? new Result.Interrupted()
                    : evaluator.evaluate(input, asFile ? Echo.NONE : Echo.BINDINGS);
            if (input.strip().equals("exit")
                    || (result instanceof Result.Rejected
                            && List.of("quit", "help", "?").contains(input.strip()))) {
                screen.showHint("Commands start with a colon: :help, :quit.");
            }
            if (!(result instanceof Result.Finished)) {
                return result;
            }
        }
        return Result.ok();
    }

    private Result busy(Supplier<Result> work) {
        interrupted = false;
        StatusLine status = new StatusLine(screen, this::progress);
        try {
            return work.get();
        } finally {
            status.stop();
        }
    }

    private String progress() {
        return (screen.job().isEmpty() ? Text.count(session.taskCount(), "task") : screen.job())
                + (interrupted ? "; Ctrl-C again abandons it" : "; Ctrl-C stops it");
    }

    private void leave(Signal signal) {
        screen.leave();
        Exit.now(signal.status());
    }

    private void interrupt() {
        interrupted = true;
        screen.signalled();
        session.interrupt();
    }
}
