package weft.runtime.host;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/**
 * Calls native code that takes and answers words. One handle serves every such function, because making a handle costs
 * milliseconds at start-up and a callee ignores the arguments that it does not have.
 */
@SuppressWarnings("restricted")
final class NativeCall {
    private static final int ARGUMENTS = 8;
    private static final MethodHandle WORDS = Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(
                    JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

    private NativeCall() {}

    static long libc(String name, long... arguments) {
        return at(find(name), arguments);
    }

    static long find(String name) {
        return Linker.nativeLinker().defaultLookup().findOrThrow(name).address();
    }

    static long at(long address, long... arguments) {
        long[] a = Arrays.copyOf(arguments, ARGUMENTS);
        try {
            return (long)
                    WORDS.invokeExact(MemorySegment.ofAddress(address), a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError("a downcall throws nothing checked", e);
        }
    }
}
