package weft.runtime.host;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** The process's stdout or stderr, with no buffer. A write waits for room even if somebody has made the file non-blocking. */
public final class StandardOutput extends OutputStream {
    /** A channel copies what it is given at each try. */
    private static final int MOST_AT_ONCE = 64 << 10;

    private static final int F_GETFL = 3;
    private static final int O_ACCMODE = 3;
    private static final int O_RDONLY = 0;

    private final int descriptor;
    private final FileOutputStream file;

    /** Nobody reads the stream, or it was never open. */
    public static final class Closed extends IOException {
        /** That of a process that SIGPIPE has ended. */
        public static final int STATUS = 141;

        private static final long serialVersionUID = 1;

        private Closed(IOException cause) {
            super(cause);
        }
    }

    private StandardOutput(int descriptor, FileDescriptor file) {
        this.descriptor = descriptor;
        this.file = new FileOutputStream(file);
    }

    public static StandardOutput out() {
        return new StandardOutput(1, FileDescriptor.out);
    }

    public static StandardOutput err() {
        return new StandardOutput(2, FileDescriptor.err);
    }

    @Override
    public void write(int one) throws IOException {
        write(new byte[] {(byte) one});
    }

    /** Unlike a stream, a channel says how much a non-blocking file has taken. */
    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        FileChannel channel = file.getChannel();
        try {
            for (int done = 0; done < length; ) {
                int written =
                        channel.write(ByteBuffer.wrap(bytes, offset + done, Math.min(length - done, MOST_AT_ONCE)));
                if (written == 0) {
                    Poll.await(descriptor, Poll.WRITABLE);
                }
                done += written;
            }
        } catch (IOException e) {
            throw isClosed() ? new Closed(e) : e;
        }
    }

    /** Java does not expose errno. A stream that was closed at the start is now a file that the JVM opened to read. */
    private boolean isClosed() {
        return (NativeCall.libc("fcntl", descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY
                || (Poll.await(descriptor, Poll.WRITABLE) & Poll.BROKEN) != 0;
    }
}
