package weft.repl.terminal;

import java.io.IOError;
import java.io.InterruptedIOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.Terminal.SignalHandler;
import weft.repl.session.Failure;
import weft.repl.session.Result;
import weft.runtime.host.Signal;
import weft.runtime.host.StandardInput;

/** The shell's own reads of the terminal. Ctrl-C ends each, and each leaves the modes as programs expect them. */
final class Keyboard {
    private final Terminal terminal;
    private final TerminalModes modes;
    private final Editor editor;

    Keyboard(Terminal terminal, TerminalModes modes, Editor editor) {
        this.terminal = terminal;
        this.modes = modes;
        this.editor = editor;
    }

    /** Ctrl-Z leaves the editor as Ctrl-C does, so that the terminal is in order, and the entry goes on after {@code fg}. */
    Entry entry(String prompt) {
        Thread reader = Thread.currentThread();
        AtomicBoolean suspending = new AtomicBoolean();
        while (true) {
            StandardInput.makeBlocking();
            SignalHandler before = terminal.handle(Terminal.Signal.TSTP, _ -> {
                suspending.set(true);
                reader.interrupt();
            });
            try {
                return editor.read(prompt);
            } catch (UserInterruptException e) {
                if (!suspending.getAndSet(false)) {
                    throw e;
                }
                editor.resumeWith(e.getPartialLine());
            } finally {
                terminal.handle(Terminal.Signal.TSTP, before);
                modes.restore();
            }
            Signal.suspend();
        }
    }

    /** The key that answers a question; a {@link Failure} at Ctrl-C. */
    int answer(Runnable question) {
        Thread reader = Thread.currentThread();
        StandardInput.makeBlocking();
        SignalHandler before = terminal.handle(Terminal.Signal.INT, _ -> reader.interrupt());
        try {
            terminal.enterRawMode();
            question.run();
            return editor.readKey();
        } catch (IOError e) {
            if (e.getCause() instanceof InterruptedIOException) {
                throw new Failure(new Result.Interrupted());
            }
            throw e;
        } finally {
            terminal.handle(Terminal.Signal.INT, before);
            modes.restore();
        }
    }
}
