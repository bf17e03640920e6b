package weft.runtime.sim;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongPredicate;
import java.util.function.ToLongFunction;
import weft.jit.arm64.isa.Insn;
import weft.jit.code.Import;

/** What happens when simulated code jumps out of its own range: a call of a real C function, or of our version of one. */
final class HostCalls {
    /** A real thread also carries the JVM's frames. */
    private static final long LEAST_THREAD_STACK = 1 << 20;

    private final HostMemory memory;
    private final ThreadKeys keys;
    private final Callbacks callbacks;
    private final LongPredicate isSimulatedCode;
    private final Interposer interposer;
    private final Map<Long, Step> steps = new ConcurrentHashMap<>();

    /** Addresses for imports that cannot share their function's own. They count down from where nothing is mapped. */
    private final AtomicLong syntheticEntries = new AtomicLong(-1L << 32);

    /** Answers what to run for a C function, which may be the function itself. */
    @FunctionalInterface
    interface Interposer {
        ToLongFunction<Core> inPlaceOf(String name, ToLongFunction<Core> function);
    }

    HostCalls(
            HostMemory memory,
            ThreadKeys keys,
            Callbacks callbacks,
            LongPredicate isSimulatedCode,
            Interposer interposer) {
        this.interposer = interposer;
        this.memory = memory;
        this.keys = keys;
        this.callbacks = callbacks;
        this.isSimulatedCode = isSimulatedCode;
    }

    /** Answers where to jump: the function's own address, unless it takes doubles, whose places depend on the import. */
    long bind(Import wanted, long address) {
        long entry = wanted.floatArguments() == 0 ? address : syntheticEntries.addAndGet(-Insn.BYTES);
        steps.put(
                entry,
                returning(interposer.inPlaceOf(wanted.name(), function(wanted, address)), wanted.answersFloat()));
        return entry;
    }

    Step at(long address) {
        Step known = steps.get(address);
        if (known != null) {
            return known;
        }
        Long function = callbacks.functionOf(address);
        if (function != null) {
            return c -> c.pc = function;
        }
        if (!Kernel.isLibraryCode(address)) {
            throw Fault.unmapped(address);
        }
        return at(bind(new Import("", "", "", false), address));
    }

    private static Step returning(ToLongFunction<Core> function, boolean answersFloat) {
        return c -> {
            long result = function.applyAsLong(c);
            if (answersFloat) {
                c.setLow(Core.VECTORS, result);
            } else {
                c.r[0] = result;
            }
            c.pc = c.r[Core.LINK];
        };
    }

    private ToLongFunction<Core> function(Import wanted, long address) {
        return switch (wanted.name()) {
            case "__errno_location" -> c -> c.thread.errnoAddress();
            // The thread is the JVM's too, which needs signals and runs no handler on a simulated stack. It blocks
            // SIGQUIT by itself, and a child must not inherit that.
            case "pthread_sigmask", "sigprocmask" ->
                c -> c.thread.callC(address, false, Kernel.unblockingArguments(), reals(c));
            case "sigaltstack" -> _ -> 0;
            case "pthread_key_create" ->
                c -> {
                    memory.store(c.r[0], Integer.BYTES, keys.create(c.r[1]));
                    return 0;
                };
            case "pthread_key_delete" ->
                c -> {
                    keys.delete((int) c.r[0]);
                    return 0;
                };
            case "pthread_getspecific" -> c -> c.thread.specifics.getOrDefault((int) c.r[0], 0L);
            case "pthread_setspecific" ->
                c -> {
                    c.thread.specifics.put((int) c.r[0], c.r[1]);
                    return 0;
                };
            case "pthread_attr_setstacksize" ->
                c -> {
                    c.r[1] = Math.max(c.r[1], LEAST_THREAD_STACK);
                    return call(c, address);
                };
            case "syscall" -> c -> syscall(c, address);
            case "munmap", "mprotect", "mremap" ->
                c -> {
                    long result = call(c, address);
                    memory.forget(c.r[0], c.r[1]);
                    return result;
                };
            // A fault inside C cannot be caught here, so the usual ways to cause one are checked beforehand.
            case "memcpy", "memmove" ->
                c -> {
                    memory.checkRange(c.r[1], c.r[2], false);
                    memory.checkRange(c.r[0], c.r[2], true);
                    return call(c, address);
                };
            case "memset" ->
                c -> {
                    memory.checkRange(c.r[0], c.r[2], true);
                    return call(c, address);
                };
            case "memcmp" ->
                c -> {
                    memory.checkRange(c.r[0], c.r[2], false);
                    memory.checkRange(c.r[1], c.r[2], false);
                    return call(c, address);
                };
            case "strlen" -> c -> stringLength(c.r[0]);
            default -> c -> callWithCallbacks(c, wanted, address);
        };
    }

    private long stringLength(long string) {
        long length = 0;
        while (memory.load8(string + length) != 0) {
            length++;
        }
        return length;
    }

    private long syscall(Core core, long address) {
        core.r[0] = Kernel.syscallNumber(core.r[0]);
        if (core.r[0] < 0) {
            core.thread.setErrno(Kernel.ENOSYS);
            return -1;
        }
        return call(core, address);
    }

    private long call(Core core, long address) {
        return core.thread.callC(address, false, words(core), reals(core));
    }

    private long callWithCallbacks(Core core, Import wanted, long address) {
        long[] words = words(core);
        for (int i = 0; i < CFunction.REGISTERS; i++) {
            words[i] = isSimulatedCode.test(words[i]) ? callbacks.stubFor(words[i]) : words[i];
        }
        long[] ordered = Kernel.IS_X86 ? CFunction.inX86Order(words, wanted.floatArguments()) : words;
        return core.thread.callC(address, wanted.answersFloat(), ordered, reals(core));
    }

    private long[] words(Core core) {
        long[] words = new long[CFunction.WORDS];
        System.arraycopy(core.r, 0, words, 0, CFunction.REGISTERS);
        long slot = core.r[Core.SP];
        for (int i = CFunction.REGISTERS; i < words.length && memory.isReadable(slot); i++, slot += Long.BYTES) {
            words[i] = memory.load64(slot);
        }
        return words;
    }

    private static double[] reals(Core core) {
        double[] reals = new double[CFunction.REGISTERS];
        for (int i = 0; i < reals.length; i++) {
            reals[i] = core.real(Core.VECTORS + i);
        }
        return reals;
    }
}
