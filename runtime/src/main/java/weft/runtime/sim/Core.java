package weft.runtime.sim;

import weft.jit.arm64.isa.Condition;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Operand;
import weft.jit.arm64.isa.V;
import weft.jit.arm64.isa.Zr;

/** The state of one simulated processor. Only the thread that runs it may touch it. */
final class Core {
    /** The return address that ends a run. It is never mapped. */
    static final long FINISHED = -16;

    static final int LINK = 30;
    static final int SP = 31;
    /** Reads of the zero register come from here, and writes go to {@link #DISCARD}, so steps need not test for it. */
    static final int ZERO = 32;

    static final int DISCARD = 33;
    /** The low half of v0. */
    static final int VECTORS = 64;
    /** From the low half of a vector register to its high half. */
    static final int HIGH = 32;

    final long[] r = new long[VECTORS + 2 * HIGH];
    final HostThread thread;
    long pc;
    int nzcv;
    /** The address of the open exclusive pair, or 0, and the value that was loaded from it. */
    long exclusiveAddress;

    long exclusiveValue;

    Core(HostThread thread, long entry, long stackPointer) {
        this.thread = thread;
        pc = entry;
        r[SP] = stackPointer;
        r[LINK] = FINISHED;
    }

    /** A core at the start of a thread's first function. */
    static Core onNewThread(HostThread thread, long entry, long... arguments) {
        Core core = new Core(thread, entry, thread.freeStackTop());
        System.arraycopy(arguments, 0, core.r, 0, arguments.length);
        return core;
    }

    static int source(Operand register) {
        return register == Zr.ZR ? ZERO : register instanceof V ? VECTORS + register.bits() : register.bits();
    }

    static int target(Operand register) {
        return register == Zr.ZR ? DISCARD : source(register);
    }

    /** A condition as a set of the sixteen states of the flags, for {@link #passes}. */
    static int truthTable(Condition condition) {
        int table = 0;
        for (int nzcv = 0; nzcv < 16; nzcv++) {
            table |= condition.holds(nzcv) ? 1 << nzcv : 0;
        }
        return table;
    }

    boolean passes(int truthTable) {
        return (truthTable >> nzcv & 1) != 0;
    }

    double real(int register) {
        return Double.longBitsToDouble(r[register]);
    }

    /** Every NaN becomes arm64's default one, whatever the host makes. */
    void setReal(int register, double value) {
        setLow(register, Double.doubleToLongBits(value));
    }

    /** A scalar result clears the rest of its vector register. */
    void setLow(int register, long bits) {
        r[register] = bits;
        r[register + HIGH] = 0;
    }

    /** While it is in a C function, the instruction that called that. */
    long callSite() {
        return r[LINK] - Insn.BYTES;
    }

    boolean isFinished() {
        return pc == FINISHED;
    }

    /**
     * Runs at most {@code budget} instructions, and answers how many. Between calls the core is at rest, so a
     * scheduler may interleave cores as finely as it likes. A fault continues at the handler, or is thrown if that is 0.
     */
    int run(CodeCache code, int budget, long faultHandler) {
        int count = 0;
        for (; count < budget && !isFinished(); count++) {
            long address = pc;
            pc = address + Insn.BYTES;
            try {
                code.at(address).run(this);
            } catch (Fault fault) {
                deliver(fault, address, faultHandler);
            }
        }
        return count;
    }

    /** The same for one instruction, whose step is known. */
    void run(Step step, long faultHandler) {
        long address = pc;
        pc = address + Insn.BYTES;
        try {
            step.run(this);
        } catch (Fault fault) {
            deliver(fault, address, faultHandler);
        }
    }

    private void deliver(Fault fault, long address, long faultHandler) {
        if (faultHandler == 0) {
            throw fault;
        }
        r[0] = fault.addressOrWord();
        r[1] = fault.signal();
        r[2] = address;
        pc = faultHandler;
    }
}
