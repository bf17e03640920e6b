package weft.runtime.sim;

/** What a real processor would report with a signal. */
public final class Fault extends RuntimeException {
    static final int SIGILL = 4;
    static final int SIGBUS = 7;
    static final int SIGSEGV = 11;

    private static final long serialVersionUID = 1;

    private final int signal;
    private final long cause;

    private Fault(int signal, long cause, String what) {
        super(what + " 0x" + Long.toHexString(cause), null, false, false);
        this.signal = signal;
        this.cause = cause;
    }

    static Fault unmapped(long address) {
        return new Fault(SIGSEGV, address, "invalid access at");
    }

    static Fault misaligned(long address) {
        return new Fault(SIGBUS, address, "misaligned atomic access at");
    }

    static Fault lacking(int word) {
        return new Fault(SIGILL, Integer.toUnsignedLong(word), "the simulator lacks the instruction");
    }

    int signal() {
        return signal;
    }

    /** The address, or the instruction word. */
    long addressOrWord() {
        return cause;
    }
}
