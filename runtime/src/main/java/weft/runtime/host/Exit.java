package weft.runtime.host;

import java.lang.foreign.Linker;

/** Ends the process at once. The JVM's own halt first waits 300 ms for threads that are in native code, as ours are. */
public final class Exit {
    private Exit() {}

    /** Writes out what C's streams hold, and runs nothing else. It does not return. */
    public static void now(int status) {
        // Unlike fflush, this is what exit itself uses, and so does not wait for a thread that is reading.
        if (Linker.nativeLinker().defaultLookup().find("fcloseall").isPresent()) {
            NativeCall.libc("fcloseall");
            NativeCall.libc("_exit", status);
        }
        Runtime.getRuntime().halt(status);
    }

    /** The same, but what C's streams hold is dropped, so that no full pipe can hold it up. */
    public static void withoutFlushing(int status) {
        NativeCall.libc("_exit", status);
    }
}
