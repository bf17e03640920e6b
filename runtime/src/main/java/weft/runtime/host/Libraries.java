package weft.runtime.host;

import java.lang.foreign.Arena;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.source.ForeignLibraries;

/**
 * Finds C functions. A library stays loaded once it is opened: it may have started threads or registered handlers that
 * outlive the program that asked for it.
 */
public final class Libraries implements ForeignLibraries {
    private static final int RTLD_NOW = 2;

    /** Its look-ups also reach the C library, which it depends on. */
    private static final String DEFAULT = "libm.so.6";

    private final Map<String, Long> handles = new HashMap<>();

    @Override
    public @Nullable String whyMissing(String library, String function) {
        if (handle(library) == 0) {
            return "cannot load the library " + library + ", for extern " + function;
        }
        if (find(library, function) == 0) {
            return "no function " + function + " in " + (library.isEmpty() ? "the C library" : library);
        }
        return null;
    }

    /** The address of a function, or 0 if it or its library is missing. */
    public long find(String library, String name) {
        long handle = handle(library);
        if (handle == 0) {
            return 0;
        }
        try (Arena arena = Arena.ofConfined()) {
            return NativeCall.libc("dlsym", handle, arena.allocateFrom(name).address());
        }
    }

    private long handle(String library) {
        Long known = handles.get(library);
        if (known != null) {
            return known;
        }
        try (Arena arena = Arena.ofConfined()) {
            long path =
                    arena.allocateFrom(library.isEmpty() ? DEFAULT : library).address();
            long handle = NativeCall.libc("dlopen", path, RTLD_NOW);
            if (handle != 0) {
                handles.put(library, handle);
            }
            return handle;
        }
    }
}
