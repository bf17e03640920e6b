package weft.repl.input;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import weft.runtime.SharedInput;

/**
 * Cuts a stream into lines that end as a script's may, in LF, CRLF or CR. It reads a byte at a time, since programs read
 * what follows a line from the same file.
 */
public final class PipedLines {
    private final InputStream in;
    private final SharedInput shared;
    private boolean usesCrLf;

    public PipedLines(InputStream in, SharedInput shared) {
        this.in = in;
        this.shared = shared;
    }

    /** The next line without its end, or null if the stream has ended. */
    public @Nullable String next() throws IOException {
        OptionalInt held = shared.takeHeld();
        int next = held.isPresent() ? held.getAsInt() : in.read();
        if (shared.takeAfterCr() && next == '\n') {
            usesCrLf = true;
            next = in.read();
        }
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (; next >= 0 && next != '\n' && next != '\r' && line.size() <= SourceBytes.MOST; next = in.read()) {
            line.write(next);
        }
        if (next == '\r') {
            passLineFeed();
        } else {
            shared.endInLineFeed();
        }
        return next < 0 && line.size() == 0 ? null : SourceBytes.decode(line.toByteArray());
    }

    /** Consumes the LF of a CRLF, so that C code does not read it. It does not wait for that byte unless lines are known to end in CRLF, since a writer whose lines end in CR may be waiting for an answer. */
    private void passLineFeed() throws IOException {
        boolean undecided = !usesCrLf && in.available() == 0;
        shared.endInCr(undecided);
        if (!undecided) {
            int next = in.read();
            usesCrLf = next == '\n';
            if (usesCrLf) {
                shared.endInLineFeed();
            } else if (next >= 0) {
                shared.hold(next);
            }
        }
    }
}
