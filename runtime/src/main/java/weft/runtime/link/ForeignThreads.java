package weft.runtime.link;

import java.util.HashSet;
import java.util.Set;
import weft.jit.abi.RuntimeFunction;
import weft.jit.code.CompiledFunction;
import weft.jit.code.Import;
import weft.jit.code.ObjectCode;
import weft.jit.code.Relocation;

/**
 * While C could wake a task through a callback on a thread that the runtime knows nothing of, waiting is no deadlock.
 * The runtime cannot see that coming, so it goes by whether the program has a callback and uses an extern that might
 * keep one to call later.
 */
final class ForeignThreads {
    /** What the C library has that calls back after it has returned, or that finds a function which may. */
    private static final Set<String> CALLS_LATER = Set.of(
            "pthread_create",
            "thrd_create",
            "clone",
            "signal",
            "ssignal",
            "bsd_signal",
            "sysv_signal",
            "__sysv_signal",
            "sigset",
            "sigaction",
            "__sigaction",
            "timer_create",
            "mq_notify",
            "getaddrinfo_a",
            "aio_read",
            "aio_read64",
            "aio_write",
            "aio_write64",
            "aio_fsync",
            "aio_fsync64",
            "lio_listio",
            "lio_listio64",
            "pthread_key_create",
            "tss_create",
            "__cxa_thread_atexit_impl",
            "dlsym",
            "dlvsym");

    private static final Set<String> SYSTEM_LIBRARIES = Set.of("", "libc.so.6", "libm.so.6");

    private final Set<String> callsLaterSymbols = new HashSet<>();
    private boolean usesCallsLater;
    private boolean hasCallback;

    /** Call it for the runtime's unit too, since a program reuses an import that the runtime already has. */
    void noteImports(ObjectCode unit) {
        for (Import wanted : unit.imports()) {
            if (CALLS_LATER.contains(wanted.name()) || !SYSTEM_LIBRARIES.contains(wanted.library())) {
                callsLaterSymbols.add(wanted.symbol());
            }
        }
    }

    /** For the program's own units. */
    void noteUses(ObjectCode unit) {
        for (CompiledFunction function : unit.functions()) {
            for (Relocation relocation : function.relocations()) {
                usesCallsLater |= callsLaterSymbols.contains(relocation.symbol());
                hasCallback |= relocation.symbol().equals(RuntimeFunction.CALLBACK_ENTRY.symbol());
            }
        }
    }

    boolean mayCallBack() {
        return usesCallsLater && hasCallback;
    }
}
