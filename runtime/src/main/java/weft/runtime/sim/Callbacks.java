package weft.runtime.sim;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Addresses that C code can call, each standing for a simulated function. C may keep one, so none is ever freed. */
final class Callbacks {
    /** Runs simulated code on the calling thread, and answers x0. */
    @FunctionalInterface
    interface Entry {
        long enter(long address, long[] words, double[] reals);
    }

    private final Entry entry;
    private final Map<Long, Long> stubs = new ConcurrentHashMap<>();
    private final Map<Long, Long> functions = new ConcurrentHashMap<>();

    Callbacks(Entry entry) {
        this.entry = entry;
    }

    long stubFor(long function) {
        return stubs.computeIfAbsent(function, this::makeStub);
    }

    /** The inverse of {@link #stubFor}; null for any other address. */
    @Nullable
    Long functionOf(long stub) {
        return functions.get(stub);
    }

    private long makeStub(long function) {
        MethodHandle enter;
        try {
            enter = MethodHandles.lookup()
                    .findVirtual(
                            Entry.class,
                            "enter",
                            MethodType.methodType(long.class, long.class, long[].class, double[].class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("no Entry.enter", e);
        }
        MethodHandle target = MethodHandles.insertArguments(enter, 0, entry, function)
                .asCollector(double[].class, CFunction.REGISTERS)
                .asCollector(0, long[].class, CFunction.REGISTERS);
        long stub = Linker.nativeLinker()
                .upcallStub(target, CFunction.registerArguments(ValueLayout.JAVA_LONG), Arena.global())
                .address();
        functions.put(stub, function);
        return stub;
    }
}
