package weft.runtime.host;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The process's standard input, with no buffer. A read waits for bytes even if somebody has made the file non-blocking. */
public final class StandardInput extends InputStream {
    private static final int DESCRIPTOR = 0;
    private static final int F_GETFL = 3;
    private static final int F_SETFL = 4;
    private static final int O_NONBLOCK = 0x800;

    private final InputStream file = new FileInputStream(FileDescriptor.in);

    public static boolean isTerminal() {
        return (int) NativeCall.libc("isatty", DESCRIPTOR) == 1;
    }

    /** For a terminal's editor, which does its own reading. Other processes that have the file open see the change. */
    public static void makeBlocking() {
        int flags = (int) NativeCall.libc("fcntl", DESCRIPTOR, F_GETFL);
        if (flags >= 0 && (flags & O_NONBLOCK) != 0) {
            NativeCall.libc("fcntl", DESCRIPTOR, F_SETFL, flags & ~O_NONBLOCK);
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        try {
            return file.read(into, offset, length);
        } catch (IOException e) {
            // Java does not say whether that was EAGAIN. After any other error the second read fails too.
            Poll.await(DESCRIPTOR, Poll.READABLE);
            return file.read(into, offset, length);
        }
    }

    @Override
    public int available() throws IOException {
        return file.available();
    }
}
