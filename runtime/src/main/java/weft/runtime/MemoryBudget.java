package weft.runtime;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** How much memory this process may use. It asks the kernel, since the JDK's management classes are slow to load. */
final class MemoryBudget {
    private static final long IF_UNKNOWN = 4L << 30;
    private static final int BYTES_READ = 4096;

    private MemoryBudget() {}

    static long bytes() {
        long installed = firstNumber(readStart("/proc/meminfo"));
        long limit = installed == Long.MAX_VALUE ? IF_UNKNOWN : installed * 1024;
        // The launcher knows how much of `ulimit -v` is left once it has sized the JVM.
        limit = Math.min(limit, Long.getLong("weft.spareAddressSpace", Long.MAX_VALUE));
        return Math.min(limit, groupLimit(readStart("/proc/self/cgroup"), "/sys/fs/cgroup"));
    }

    /**
     * The lowest limit of the process's control group and of those above it, in either version of the hierarchy. In a
     * container the group's own path may not exist, and its limit is then at the root.
     *
     * @param groups lines of {@code id:controllers:path}
     */
    static long groupLimit(String groups, String root) {
        long limit = Long.MAX_VALUE;
        for (String line : groups.split("\n", -1)) {
            String[] parts = line.split(":", 3);
            if (parts.length == 3 && parts[1].isEmpty()) {
                limit = Math.min(limit, lowestOnPath(root, parts[2], "/memory.max"));
            } else if (parts.length == 3 && parts[1].contains("memory")) {
                limit = Math.min(limit, lowestOnPath(root + "/memory", parts[2], "/memory.limit_in_bytes"));
            }
        }
        return limit;
    }

    private static long lowestOnPath(String root, String path, String file) {
        long limit = Long.MAX_VALUE;
        for (int end = path.equals("/") ? 0 : path.length(); end >= 0; end = path.lastIndexOf('/', end - 1)) {
            limit = Math.min(limit, firstNumber(readStart(root + path.substring(0, end) + file)));
        }
        return limit;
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

    private static String readStart(String path) {
        try (InputStream file = new FileInputStream(path)) {
            byte[] bytes = new byte[BYTES_READ];
            return new String(bytes, 0, Math.max(0, file.read(bytes)), StandardCharsets.US_ASCII);
        } catch (IOException e) {
            return "";
        }
    }
}
