package weft.runtime.link;

import java.util.HashSet;
import java.util.Set;
import weft.jit.code.CompiledFunction;
import weft.jit.code.Import;
import weft.jit.code.ObjectCode;
import weft.jit.code.Relocation;
import weft.jit.ir.RuntimeSymbols;

/**
 * While a thread that C started could wake a task through a callback, waiting is no deadlock. The runtime cannot see
 * such a thread, so it goes by whether the program has a callback and uses an extern that might start one.
 */
final class ForeignThreads {
    private static final Set<String> STARTERS = Set.of("pthread_create", "thrd_create", "timer_create");
    private static final Set<String> SYSTEM_LIBRARIES = Set.of("", "libc.so.6", "libm.so.6");

    private final Set<String> starterSymbols = new HashSet<>();
    private boolean usesStarter;
    private boolean hasCallback;

    /** For every unit, the runtime's too: a program shares the imports that it has in common with that. */
    void noteImports(ObjectCode unit) {
        for (Import wanted : unit.imports()) {
            if (STARTERS.contains(wanted.name()) || !SYSTEM_LIBRARIES.contains(wanted.library())) {
                starterSymbols.add(wanted.symbol());
            }
        }
    }

    /** For the program's own units. */
    void noteUses(ObjectCode unit) {
        for (CompiledFunction function : unit.functions()) {
            for (Relocation relocation : function.relocations()) {
                usesStarter |= starterSymbols.contains(relocation.symbol());
                hasCallback |= relocation.symbol().equals(RuntimeSymbols.CALLBACK_ENTRY);
            }
        }
    }

    boolean mayCallBack() {
        return usesStarter && hasCallback;
    }
}
