package weft.runtime.sim;

import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Atomic;
import weft.jit.arm64.isa.Branch;
import weft.jit.arm64.isa.Control;
import weft.jit.arm64.isa.Floating;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Memory;
import weft.jit.arm64.isa.Simd;

/** What things take on the {@link ManyCoreMachine}, in picoseconds. docs/simulator.md says how each was found. */
final class Costs {
    static final long NANOSECOND = 1000;
    private static final long MICROSECOND = 1000 * NANOSECOND;

    /** Several such instructions run in each cycle. */
    static final long SIMPLE = 55;

    private static final long LOAD_OR_STORE = 90;
    /** Multiplications, divisions and floating point are charged their latency, as the next step mostly waits for them. */
    private static final long MULTIPLY = 950;

    private static final long DIVIDE = 4 * NANOSECOND;
    private static final long FLOATING = 600;
    private static final long SPIN_HINT = 200;
    /** A read-modify-write of a line that the core already owns, or a barrier. */
    static final long ATOMIC = 4600;

    /** A cache line's move from one core to another: half for the request, and half for the answer. */
    static final long TRANSFER = 125 * NANOSECOND;

    static final long C_CALL = 30 * NANOSECOND;
    /** For each line that a function such as {@code memcpy} goes through. */
    static final long COPY_LINE = 2 * NANOSECOND;

    static final long SYSTEM_CALL = 150 * NANOSECOND;
    /** What a waker pays for each thread that it wakes. */
    static final long WAKE = 1500 * NANOSECOND;
    /** From then until the woken thread runs. */
    static final long WAKE_LATENCY = 2500 * NANOSECOND;
    /** Linux ends a timed sleep this much late. */
    static final long TIMER_SLACK = 50 * MICROSECOND;

    static final long THREAD_START = 15 * MICROSECOND;
    static final long MAPPING = 700 * NANOSECOND;
    static final long PAGE_FAULT = 4100 * NANOSECOND;
    static final long HUGE_PAGE_FAULT = 50 * MICROSECOND;

    private Costs() {}

    /** When whatever it reads or writes is in the core's own cache. */
    static long of(Insn insn) {
        return switch (insn) {
            case Alu.MultiplyAdd _, Alu.MultiplyLong _, Alu.MultiplyHigh _ -> MULTIPLY;
            case Alu.Binary binary when binary.op() == Alu.BinaryOp.SDIV || binary.op() == Alu.BinaryOp.UDIV -> DIVIDE;
            case Floating.Binary binary when binary.op() == Floating.BinaryOp.FDIV -> DIVIDE;
            case Floating.Unary unary when unary.op() == Floating.UnaryOp.FSQRT -> DIVIDE;
            case Floating _, Simd _ -> FLOATING;
            case Atomic.Update _, Atomic.CompareAndSwap _, Atomic.StoreExclusive _ -> ATOMIC;
            case Control.Barrier _, Control.InstructionBarrier _ -> ATOMIC;
            case Memory _, Atomic _ -> LOAD_OR_STORE;
            case Control.Hint(var op) when op == Control.HintOp.YIELD -> SPIN_HINT;
            case Alu _, Branch _, Control _ -> SIMPLE;
        };
    }
}
