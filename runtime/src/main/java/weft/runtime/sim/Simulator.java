package weft.runtime.sim;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import weft.jit.code.Import;

/** A simulated arm64 machine for the code in one range of this process's memory. Any thread may use it at any time. */
public final class Simulator implements AutoCloseable {
    /** How many instructions a core runs between reports of its count. */
    private static final int SLICE = 1 << 12;

    private final HostMemory memory = new HostMemory();
    private final ThreadKeys keys = new ThreadKeys();
    private final LongAdder instructions = new LongAdder();
    private final HostCalls hostCalls;
    private final CodeCache code;
    private final @Nullable VirtualThreads virtualThreads;
    private final @Nullable VirtualHeap heap;

    @SuppressWarnings("ThreadLocalUsage") // Two simulators may share a thread, and each needs its own state on it.
    private final ThreadLocal<HostThread> threads = new ThreadLocal<>();

    private volatile long faultHandler;

    /** The range holds nothing but code. When an argument of a C function points into it, C is given a callback. */
    public Simulator(long codeBase, long codeBytes, Threading threading) {
        virtualThreads = switch (threading) {
            case Threading.Real _ -> null;
            case Threading.Interleaved(long seed) -> new Interleaver(seed, codeBase, memory);
            case Threading.ManyCores manyCores -> new ManyCoreMachine(manyCores, codeBase, memory);
        };
        heap = virtualThreads == null ? null : new VirtualHeap(memory);
        hostCalls = new HostCalls(memory, keys, new Callbacks(this::enter), this::isCode, interposer());
        code = new CodeCache(codeBase, codeBytes, memory, hostCalls::at);
    }

    /** Makes a C function known, and answers the address that simulated code should jump to. */
    public long bindImport(Import wanted, long address) {
        return hostCalls.bind(wanted, address);
    }

    /**
     * From now on a fault continues at {@code handler}, with the address or instruction word in x0, the signal in x1 and
     * the pc in x2. Until then it is thrown as a {@link Fault}.
     */
    public void onFault(long handler) {
        faultHandler = handler;
    }

    /** To be called after code has been written or patched. */
    public void invalidate(long address, long bytes) {
        code.invalidate(address, bytes);
        if (virtualThreads != null) {
            virtualThreads.codeChanged();
        }
    }

    /** Runs a function of up to eight integer arguments on the calling thread, and answers x0. */
    public long call(long address, long... arguments) {
        if (arguments.length > CFunction.REGISTERS) {
            throw new IllegalArgumentException("more arguments than registers");
        }
        if (virtualThreads == null) {
            return enter(address, arguments, new double[0]);
        }
        Core core = virtualThreads.start(address, arguments);
        virtualThreads.finish(core, code, faultHandler);
        return core.r[0];
    }

    /** The instructions run so far. A thread that is still in simulated code may be a few thousand ahead. */
    public long instructionCount() {
        return instructions.sum() + (virtualThreads == null ? 0 : virtualThreads.instructionCount());
    }

    /** Drops the decoded code. The threads that ran it must have ended. */
    @Override
    public void close() {
        code.clear();
        if (heap != null) {
            heap.close();
        }
    }

    private HostCalls.Interposer interposer() {
        VirtualThreads machine = virtualThreads;
        if (machine == null || heap == null) {
            return (_, function) -> function;
        }
        Map<String, ToLongFunction<Core>> replacements = new HashMap<>(heap.functions());
        replacements.putAll(new VirtualKernel(machine, memory).functions());
        return (name, function) -> machine.around(name, replacements.getOrDefault(name, function));
    }

    private boolean isCode(long address) {
        return code.holds(address);
    }

    private long enter(long address, long[] words, double[] reals) {
        HostThread entered = threads.get();
        if (entered != null) {
            return run(entered, address, words, reals);
        }
        HostThread thread = new HostThread(memory);
        threads.set(thread);
        try (thread) {
            long result = run(thread, address, words, reals);
            destroySpecifics(thread);
            return result;
        } finally {
            threads.remove();
        }
    }

    private void destroySpecifics(HostThread thread) {
        for (int key : List.copyOf(thread.specifics.keySet())) {
            Long value = thread.specifics.remove(key);
            long destructor = keys.destructor(key);
            if (value != null && value != 0 && destructor != 0) {
                call(destructor, value);
            }
        }
    }

    private long run(HostThread thread, long address, long[] words, double[] reals) {
        Core outer = thread.current;
        Core core = new Core(thread, address, thread.freeStackTop());
        System.arraycopy(words, 0, core.r, 0, words.length);
        for (int i = 0; i < reals.length; i++) {
            core.setLow(Core.VECTORS + i, Double.doubleToRawLongBits(reals[i]));
        }
        thread.current = core;
        try {
            while (!core.isFinished()) {
                instructions.add(core.run(code, SLICE, faultHandler));
            }
            return core.r[0];
        } finally {
            thread.current = outer;
        }
    }
}
