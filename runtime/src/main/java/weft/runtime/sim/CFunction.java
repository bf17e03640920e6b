package weft.runtime.sim;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/**
 * Calls a C function whose signature is not known, by passing every argument register and the top of the stack. A
 * callee ignores what it did not ask for, and each host's convention keeps integers and doubles in the order given.
 */
final class CFunction {
    /** Integer arguments and double arguments each have this many registers. */
    static final int REGISTERS = 8;

    static final int STACK_WORDS = 24;
    /** The length of an argument list: the integer registers, then the stack. */
    static final int WORDS = REGISTERS + STACK_WORDS;

    private static final int X86_REGISTERS = 6;
    private static final MethodHandle ANSWERING_WORD = downcall(ValueLayout.JAVA_LONG);

    private CFunction() {}

    /** Made on first use, as most programs call nothing that answers a double. */
    private static final class AnsweringDouble {
        static final MethodHandle HANDLE = downcall(ValueLayout.JAVA_DOUBLE);
    }

    /** The integer registers, then the double ones. */
    static FunctionDescriptor registerArguments(ValueLayout result) {
        MemoryLayout[] layouts = new MemoryLayout[2 * REGISTERS];
        Arrays.fill(layouts, 0, REGISTERS, ValueLayout.JAVA_LONG);
        Arrays.fill(layouts, REGISTERS, 2 * REGISTERS, ValueLayout.JAVA_DOUBLE);
        return FunctionDescriptor.of(result, layouts);
    }

    private static MethodHandle downcall(ValueLayout result) {
        MemoryLayout[] stack = new MemoryLayout[STACK_WORDS];
        Arrays.fill(stack, ValueLayout.JAVA_LONG);
        FunctionDescriptor descriptor = registerArguments(result).insertArgumentLayouts(REGISTERS, stack);
        // x86-64 must tell a variadic callee how many vector registers are in use; any other callee ignores that.
        return Linker.nativeLinker()
                .downcallHandle(descriptor, Linker.Option.captureCallState("errno"), Linker.Option.firstVariadicArg(1))
                .asSpreader(2, long[].class, WORDS)
                .asSpreader(3, double[].class, REGISTERS);
    }

    /**
     * x86-64 has two integer registers fewer, so the seventh and eighth integers join the stack, among any doubles that
     * are there, in the order of the call.
     *
     * @param floatArguments bit n is set if argument n is a double
     */
    static long[] inX86Order(long[] words, long floatArguments) {
        long[] ordered = new long[WORDS];
        int integers = 0;
        int floats = 0;
        int from = REGISTERS;
        int to = X86_REGISTERS;
        for (long rest = floatArguments; from < WORDS && to < WORDS; rest >>>= 1) {
            if ((rest & 1) == 0) {
                long word = words[integers < REGISTERS ? integers : from++];
                ordered[integers < X86_REGISTERS ? integers : to++] = word;
                integers++;
            } else if (floats++ >= REGISTERS) {
                ordered[to++] = words[from++];
            }
        }
        return ordered;
    }

    /** Answers the result's bits, and leaves errno at the start of {@code state}. */
    static long call(long address, boolean answersFloat, MemorySegment state, long[] words, double[] reals) {
        MemorySegment function = MemorySegment.ofAddress(address);
        try {
            return answersFloat
                    ? Double.doubleToRawLongBits(
                            (double) AnsweringDouble.HANDLE.invokeExact(function, state, words, reals))
                    : (long) ANSWERING_WORD.invokeExact(function, state, words, reals);
        } catch (Throwable e) {
            throw new IllegalStateException("a call of C code failed", e);
        }
    }
}
