package weft.runtime.host;

import java.lang.foreign.Arena;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.source.ForeignLibraries;

/**
 * Finds C functions. A library stays loaded once it is opened: it may have started threads or registered handlers that
 * outlive the program that asked for it.
 */
public final class Libraries implements ForeignLibraries {
    private static final int RTLD_NOW = 2;

    /**
     * The parts of the C library, in the order of search. Look-ups in the first also reach {@code libc.so.6}, which it
     * depends on, and which holds the others' functions from glibc 2.34 on.
     */
    private static final List<String> C_LIBRARY =
            List.of("libm.so.6", "libpthread.so.0", "libdl.so.2", "librt.so.1", "libutil.so.1", "libanl.so.1");

    private final Map<String, Long> handles = new HashMap<>();

    @Override
    public @Nullable String whyMissing(String library, String function) {
        if (!library.isEmpty() && handle(library) == 0) {
            return "cannot load the library " + library + ", for extern " + function;
        }
        if (find(library, function) == 0) {
            return "no function " + function + " in " + (library.isEmpty() ? "the C library" : library);
        }
        return null;
    }

    /** The address of a function, or 0 if it or its library is missing. */
    public long find(String library, String name) {
        for (String part : isCLibrary(library) ? C_LIBRARY : List.of(library)) {
            long address = findIn(part, name);
            if (address != 0) {
                return address;
            }
        }
        return 0;
    }

    /** Whether this names the C library or a part of it. */
    static boolean isCLibrary(String library) {
        return library.isEmpty() || library.equals("libc.so.6") || C_LIBRARY.contains(library);
    }

    private long findIn(String library, String name) {
        long handle = handle(library);
        if (handle == 0) {
            return 0;
        }
        try (Arena arena = Arena.ofConfined()) {
            return NativeCall.libc("dlsym", handle, arena.allocateFrom(name).address());
        }
    }

    /** What {@code dlopen} answers. */
    long handle(String library) {
        Long known = handles.get(library);
        if (known != null) {
            return known;
        }
        try (Arena arena = Arena.ofConfined()) {
            long path = arena.allocateFrom(library).address();
            long handle = NativeCall.libc("dlopen", path, RTLD_NOW);
            if (handle != 0) {
                handles.put(library, handle);
            }
            return handle;
        }
    }
}
