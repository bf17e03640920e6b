package weft.repl.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;

/**
 * Turns the bytes of a file, a pipe or a terminal into source text. Bytes that are not UTF-8 are kept as a mark, so that
 * compiling the text reports where they are.
 */
public final class SourceBytes {
    static final int MOST = 16 << 20;

    /** Half of a surrogate pair, which valid text never holds alone. */
    private static final String MALFORMED = "\uDC80";

    /** UTF-8, whose decoders make the mark where they replace. */
    public static final Charset ENCODING = new Charset("x-weft-source", null) {
        @Override
        public boolean contains(Charset other) {
            return UTF_8.contains(other);
        }

        @Override
        public CharsetDecoder newDecoder() {
            return UTF_8.newDecoder().replaceWith(MALFORMED);
        }

        @Override
        public CharsetEncoder newEncoder() {
            return UTF_8.newEncoder();
        }
    };

    private SourceBytes() {}

    /** All that is left of a stream. */
    public static String read(InputStream in) throws IOException {
        return decode(in.readNBytes(MOST + 1));
    }

    static String decode(byte[] bytes) throws IOException {
        if (bytes.length > MOST) {
            throw new IOException("it is larger than " + (MOST >> 20) + " megabytes");
        }
        return ENCODING.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .decode(ByteBuffer.wrap(bytes))
                .toString();
    }

    /** Where the first bytes that were not UTF-8 stood, or -1. */
    public static int firstMalformed(String text) {
        int at = text.indexOf(MALFORMED);
        while (at > 0 && Character.isHighSurrogate(text.charAt(at - 1))) {
            at = text.indexOf(MALFORMED, at + 1);
        }
        return at;
    }
}
