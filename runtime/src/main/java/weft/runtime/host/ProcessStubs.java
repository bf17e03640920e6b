package weft.runtime.host;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.Abi;

/**
 * The two routines that cannot be compiled from lx: one is needed before any compiled code may run, and the other must
 * outlive every program, because a signal handler belongs to the process. Their page is never unmapped. It is written
 * before it is first run, and the kernel synchronises the caches for such a page itself.
 */
final class ProcessStubs {
    /** From x0 up to x1: cleans the data cache, then invalidates the instruction cache, by the smaller line size. */
    private static final int[] SYNCHRONISE_CACHES = {
        0xd53b0022, //    mrs  x2, ctr_el0
        0xd3504c43, //    ubfx x3, x2, #16, #4
        0x92400c42, //    and  x2, x2, #15
        0xeb03005f, //    cmp  x2, x3
        0x9a833042, //    csel x2, x2, x3, lo
        0xd2800083, //    mov  x3, #4
        0x9ac22063, //    lsl  x3, x3, x2
        0xcb0303e4, //    neg  x4, x3
        0x8a040000, //    and  x0, x0, x4
        0xaa0003e4, //    mov  x4, x0
        0xd50b7b24, // 1: dc   cvau, x4
        0x8b030084, //    add  x4, x4, x3
        0xeb01009f, //    cmp  x4, x1
        0x54ffffa3, //    b.lo 1b
        0xd5033b9f, //    dsb  ish
        0xd50b7520, // 2: ic   ivau, x0
        0x8b030000, //    add  x0, x0, x3
        0xeb01001f, //    cmp  x0, x1
        0x54ffffa3, //    b.lo 2b
        0xd5033b9f, //    dsb  ish
        0xd5033fdf, //    isb
        0xd65f03c0, //    ret
    };

    /**
     * A signal handler. The runtime's threads are known by their alternate stack, which starts with its own address
     * negated and then the handler to go to. Any other thread's fault goes, with all three arguments, to the handler
     * that was there before, from a table by signal number that follows the code.
     */
    private static final int[] SIGNAL_ENTRY = {
        0xf9400849, //    ldr  x9, [x2, #16]    uc_stack.ss_sp
        0xb40000c9, //    cbz  x9, 1f
        0xf940012a | Abi.SIGNAL_MARK.bytes << 7, // ldr x10, [x9, #mark]
        0xf940012b | Abi.SIGNAL_HANDLER.bytes << 7, // ldr x11, [x9, #handler]
        0x8b09014a, //    add  x10, x10, x9
        0xb500004a, //    cbnz x10, 1f
        0xd61f0160, //    br   x11
        0x10000069, // 1: adr  x9, 2f
        0xf8605929, //    ldr  x9, [x9, w0, uxtw #3]
        0xd61f0120, //    br   x9
    };

    private static final int PAGE_BYTES = 1 << 16;
    private static final int SIGNAL_ENTRY_AT = 128;

    /** SIGILL, SIGTRAP, SIGBUS and SIGSEGV. */
    private static final int[] FAULTS = {4, 5, 7, 11};

    private static final int SIGACTION_BYTES = 152;
    private static final int SA_FLAGS_AT = 136;
    private static final int SA_SIGINFO = 4;
    private static final int SA_ONSTACK = 0x08000000;
    private static final long SIG_IGN = 1;

    private static @Nullable ProcessStubs instance;

    private final Region page = new Region(PAGE_BYTES, 0, Region.Code.IN_FILE);
    private boolean intercepting;

    private ProcessStubs() {
        page.writeCode(page.codeStart(), SYNCHRONISE_CACHES);
        page.writeCode(page.codeStart() + SIGNAL_ENTRY_AT, SIGNAL_ENTRY);
    }

    static synchronized ProcessStubs get() {
        if (instance == null) {
            instance = new ProcessStubs();
        }
        return instance;
    }

    void synchroniseCaches(long address, long bytes) {
        NativeCall.at(page.codeStart(), address, address + bytes);
    }

    synchronized void interceptFaults() {
        if (intercepting) {
            return;
        }
        intercepting = true;
        long entry = page.codeStart() + SIGNAL_ENTRY_AT;
        long table = entry + (long) SIGNAL_ENTRY.length * Integer.BYTES;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment action = arena.allocate(SIGACTION_BYTES, Long.BYTES);
            for (int signal : FAULTS) {
                NativeCall.libc("sigaction", signal, 0, action.address());
                long previous = action.get(JAVA_LONG, 0);
                if (Long.compareUnsigned(previous, SIG_IGN) <= 0) {
                    // With no handler, another thread's fault would have ended the process.
                    previous = NativeCall.find("abort");
                }
                page.writeCode(table + (long) signal * Long.BYTES, new int[] {(int) previous, (int) (previous >>> 32)});
                action.set(JAVA_LONG, 0, entry);
                action.set(JAVA_INT, SA_FLAGS_AT, action.get(JAVA_INT, SA_FLAGS_AT) | SA_SIGINFO | SA_ONSTACK);
                NativeCall.libc("sigaction", signal, action.address(), 0);
            }
        }
    }
}
