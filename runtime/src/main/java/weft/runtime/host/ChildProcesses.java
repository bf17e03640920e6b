package weft.runtime.host;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import weft.jit.code.Import;

/**
 * Stops the processes that a program starts from inheriting the signal mask of Weft's threads, or the JVM's open
 * files. Unblocking signals takes two system calls, so the runtime does it only around the functions listed here.
 */
public final class ChildProcesses implements AutoCloseable {
    private static final Set<String> STARTERS = Set.of(
            "system",
            "popen",
            "wordexp",
            "posix_spawn",
            "posix_spawnp",
            "pidfd_spawn",
            "pidfd_spawnp",
            "execl",
            "execle",
            "execlp",
            "execv",
            "execve",
            "execveat",
            "execvp",
            "execvpe",
            "fexecve");

    /** These signal the calling thread, which would otherwise never hear of it. */
    private static final Set<String> RAISERS = Set.of("raise", "gsignal", "pthread_kill", "tgkill");

    /** With these a program can reach any of the others. */
    private static final Set<String> FINDERS = Set.of("dlsym", "dlvsym");

    private static final int F_SETFD = 2;
    private static final int FD_CLOEXEC = 1;

    private final Libraries libraries = new Libraries();
    private final Set<Long> functions = new HashSet<>();

    /** Old lists stay, since a thread may be reading one. */
    private final Arena lists = Arena.ofShared();

    /** Answers whether {@link #functionList} has grown. */
    public boolean noteImports(List<Import> imports) {
        int before = functions.size();
        for (Import wanted : imports) {
            if (FINDERS.contains(wanted.name())) {
                STARTERS.forEach(name -> add("", name));
                RAISERS.forEach(name -> add("", name));
            } else if (STARTERS.contains(wanted.name())
                    || RAISERS.contains(wanted.name())
                    || startsChildren(wanted.library(), new HashSet<>())) {
                add(wanted.library(), wanted.name());
            }
        }
        if (functions.size() == before) {
            return false;
        }
        markCloseOnExec(filesOfTheJvm());
        return true;
    }

    /** The address of an array of functions' addresses, which ends in a zero. */
    public long functionList() {
        MemorySegment list = lists.allocate(JAVA_LONG, functions.size() + 1L);
        int index = 0;
        for (long function : functions) {
            list.setAtIndex(JAVA_LONG, index++, function);
        }
        return list.address();
    }

    /** Marks every descriptor that is open on one of these files as close-on-exec, which Java does not. */
    public static void markCloseOnExec(List<Path> files) {
        Set<Path> real = new HashSet<>();
        for (Path file : files) {
            try {
                real.add(file.toRealPath());
            } catch (IOException e) {
                // A class path may name what does not exist.
            }
        }
        for (File link : Objects.requireNonNullElse(new File("/proc/self/fd").listFiles(), new File[0])) {
            try {
                if (real.contains(Files.readSymbolicLink(link.toPath()))) {
                    NativeCall.libc("fcntl", Integer.parseInt(link.getName()), F_SETFD, FD_CLOEXEC);
                }
            } catch (IOException e) {
                // It has been closed since it was listed, as the listing's own has.
            }
        }
    }

    @Override
    public void close() {
        lists.close();
    }

    private void add(String library, String name) {
        long address = libraries.find(library, name);
        if (address != 0) {
            functions.add(address);
        }
    }

    /** Whether a library, or one that it needs, imports a function that starts a process. */
    private boolean startsChildren(String library, Set<String> seen) {
        if (Libraries.isCLibrary(library) || !seen.add(library) || libraries.handle(library) == 0) {
            return false;
        }
        DynamicSection section = new DynamicSection(libraries.handle(library));
        return STARTERS.stream().anyMatch(section::names)
                || section.needed().stream().anyMatch(needed -> startsChildren(needed, seen));
    }

    private static List<Path> filesOfTheJvm() {
        List<Path> files = new ArrayList<>();
        files.add(Path.of(System.getProperty("java.home"), "lib", "modules"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            files.add(Path.of(entry));
        }
        return files;
    }
}
