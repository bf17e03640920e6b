package weft.repl.input;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream into lines that end as a script's may, in LF, CRLF or CR. It reads a byte at a time, since programs read
 * what follows a line from the same file.
 */
public final class PipedLines {
    private static final int NONE = -2;

    private final InputStream in;
    /** The byte that was read after a CR and was no LF. */
    private int held = NONE;
    /** Whether the last line ended in a CR after which nothing was read. */
    private boolean afterReturn;

    private boolean endsInPairs;

    public PipedLines(InputStream in) {
        this.in = in;
    }

    /** The next line without its end, or null if the stream has ended. */
    public @Nullable String next() throws IOException {
        int next = held == NONE ? in.read() : held;
        held = NONE;
        if (afterReturn && next == '\n') {
            endsInPairs = true;
            next = in.read();
        }
        afterReturn = false;
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (; next >= 0 && next != '\n' && next != '\r' && line.size() <= SourceBytes.MOST; next = in.read()) {
            line.write(next);
        }
        if (next == '\r') {
            passLineFeed();
        }
        return next < 0 && line.size() == 0 ? null : SourceBytes.decode(line.toByteArray());
    }

    /** A program must not get the LF of a CRLF. But a writer whose lines end in CR may be waiting for an answer. */
    private void passLineFeed() throws IOException {
        afterReturn = !endsInPairs && in.available() == 0;
        if (!afterReturn) {
            int next = in.read();
            endsInPairs = next == '\n';
            held = endsInPairs ? NONE : next;
        }
    }
}
