package weft.runtime.link;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import weft.runtime.host.HostError;

/** The file from which Linux's {@code perf} learns the names of generated functions. */
record PerfMap(Path file) {
    /** Where {@code perf} looks for this process's. */
    static PerfMap ofThisProcess() {
        return new PerfMap(Path.of("/tmp", "perf-" + ProcessHandle.current().pid() + ".map"));
    }

    void append(List<LoadedFunction> functions) {
        StringBuilder lines = new StringBuilder();
        for (LoadedFunction function : functions) {
            lines.append(Long.toHexString(function.address())).append(' ');
            lines.append(Integer.toHexString(function.code().size())).append(' ');
            lines.append(function.code().symbol()).append('\n');
        }
        try {
            Files.writeString(
                    file, lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND, LinkOption.NOFOLLOW_LINKS);
        } catch (IOException e) {
            throw new HostError("cannot write " + file);
        }
    }
}
