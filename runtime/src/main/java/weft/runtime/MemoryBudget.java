package weft.runtime;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** How much memory this process may use. It asks the kernel, since the JDK's management classes are slow to load. */
final class MemoryBudget {
    private static final long IF_UNKNOWN = 4L << 30;
    private static final int BYTES_READ = 128;

    private MemoryBudget() {}

    static long bytes() {
        long installed = firstNumber(start("/proc/meminfo"));
        long limit = installed == Long.MAX_VALUE ? IF_UNKNOWN : installed * 1024;
        limit = Math.min(limit, firstNumber(start("/sys/fs/cgroup/memory.max")));
        return Math.min(limit, firstNumber(start("/sys/fs/cgroup/memory/memory.limit_in_bytes")));
    }

    /** The first run of digits. With none, as in a cgroup's {@code max}, there is no limit. */
    static long firstNumber(String text) {
        int start = 0;
        while (start < text.length() && !Character.isDigit(text.charAt(start))) {
            start++;
        }
        int end = start;
        while (end < text.length() && Character.isDigit(text.charAt(end))) {
            end++;
        }
        return start == end || end - start > 18 ? Long.MAX_VALUE : Long.parseLong(text, start, end, 10);
    }

    private static String start(String path) {
        try (InputStream file = new FileInputStream(path)) {
            byte[] bytes = new byte[BYTES_READ];
            return new String(bytes, 0, Math.max(0, file.read(bytes)), StandardCharsets.US_ASCII);
        } catch (IOException e) {
            return "";
        }
    }
}
