package weft.repl.terminal;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * The modes of the terminal on standard input, kept byte for byte. JLine puts back only those that it has names for,
 * and so leaves the line speed at zero.
 */
final class TerminalModes {
    /** More than any system's {@code struct termios}. */
    private static final int BYTES = 256;

    private static final int STANDARD_INPUT = 0;
    private static final int AT_ONCE = 0;

    private final MemorySegment saved = Arena.ofAuto().allocate(BYTES, Long.BYTES);
    private final MethodHandle set =
            function("tcsetattr", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT, ADDRESS));
    private final boolean known;

    /** Saves them as they are now. */
    TerminalModes() {
        try {
            known = (int) function("tcgetattr", FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS))
                            .invokeExact(STANDARD_INPUT, saved)
                    == 0;
        } catch (Throwable e) {
            throw new AssertionError("tcgetattr cannot throw", e);
        }
    }

    /** Does nothing if the terminal has gone. */
    void restore() {
        try {
            if (known) {
                int _ = (int) set.invokeExact(STANDARD_INPUT, AT_ONCE, saved);
            }
        } catch (Throwable e) {
            throw new AssertionError("tcsetattr cannot throw", e);
        }
    }

    private static MethodHandle function(String name, FunctionDescriptor signature) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), signature);
    }
}
