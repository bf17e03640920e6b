package weft.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.repl.command.Console;
import weft.repl.session.Failure;
import weft.repl.session.Result;
import weft.repl.text.Palette;
import weft.repl.text.Text;
import weft.runtime.Panic;
import weft.runtime.host.StandardOutput;

/** The console of scripts and pipes: bare values, no colour, and everything but results on standard error. */
public final class StreamConsole implements Console {
    private final OutputStream out;
    private final OutputStream err;
    private volatile @Nullable IOException writeError;

    /** The streams must not buffer, since programs may write to the same files directly. */
    public StreamConsole(OutputStream out, OutputStream err) {
        this.out = out;
        this.err = err;
    }

    /** Whether standard output has refused a write, so that there is no point in going on. */
    boolean isClosed() {
        return writeError != null;
    }

    /**
     * The exit status of a run that has ended with {@code status}, given what became of its output.
     *
     * @throws Failure if output was lost, unless that is because its reader closed the stream
     */
    int exitStatus(int status) {
        IOException failure = writeError;
        if (failure == null) {
            return status;
        }
        if (failure instanceof StandardOutput.Closed) {
            return StandardOutput.Closed.STATUS;
        }
        Panic panic = new Panic("cannot write to stdout: " + failure.getMessage(), List.of());
        throw new Failure(new Result.Panicked(panic));
    }

    @Override
    public synchronized void output(int stream, byte[] bytes) {
        try {
            (stream == 1 ? out : err).write(bytes);
        } catch (IOException e) {
            if (stream == 1) {
                writeError = e;
            }
        }
    }

    @Override
    public void value(String name, String type, String text) {
        if (name.isEmpty()) {
            show(Text.printable(Text.shortened(text, ECHO_LIMIT)) + "\n");
        }
    }

    @Override
    public void show(String text) {
        output(1, text.getBytes(UTF_8));
    }

    @Override
    public void progress(String text) {
        if (Main.isTerminal()) {
            notice("\r\033[K" + text);
        }
    }

    @Override
    public void notice(String text) {
        output(2, Text.printable(text).getBytes(UTF_8));
    }

    @Override
    public Palette palette() {
        return Palette.PLAIN;
    }

    @Override
    public boolean confirm(String question) {
        return false;
    }
}
