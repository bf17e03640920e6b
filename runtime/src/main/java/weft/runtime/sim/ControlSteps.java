package weft.runtime.sim;

import static weft.runtime.sim.Core.source;
import static weft.runtime.sim.Core.target;

import java.lang.invoke.VarHandle;
import weft.jit.arm64.isa.Branch;
import weft.jit.arm64.isa.Control;

/** The meaning of branches and system instructions. */
final class ControlSteps {
    /** Lines of 64 bytes, and caches that need no maintenance. */
    private static final long CACHE_TYPE = 0xb444c004L;

    private static final long ZEROING_PROHIBITED = 0x10;
    private static final long TICKS_PER_SECOND = 1_000_000_000;
    private static final int FLAGS_SHIFT = 28;

    private ControlSteps() {}

    static Step of(Branch insn, long address) {
        return switch (insn) {
            case Branch.Jump(var op, var offset) ->
                jump(op == Branch.JumpOp.BL ? Core.LINK : Core.DISCARD, address + offset.bytes());
            case Branch.Conditional(var condition, var offset) ->
                conditional(Core.truthTable(condition), address + offset.bytes());
            case Branch.Compare(var when, var width, var rt, var offset) ->
                test(when, source(rt), Bits.mask(width), address + offset.bytes());
            case Branch.TestBit(var when, var rt, var bit, var offset) ->
                test(when, source(rt), 1L << bit.bits(), address + offset.bytes());
            case Branch.Register(var op, var rn) ->
                indirect(op == Branch.RegisterOp.BLR ? Core.LINK : Core.DISCARD, source(rn));
        };
    }

    private static Step jump(int link, long destination) {
        return c -> {
            c.r[link] = c.pc;
            c.pc = destination;
        };
    }

    private static Step indirect(int link, int n) {
        return c -> {
            long destination = c.r[n];
            c.r[link] = c.pc;
            c.pc = destination;
        };
    }

    private static Step conditional(int condition, long destination) {
        return c -> {
            if (c.passes(condition)) {
                c.pc = destination;
            }
        };
    }

    private static Step test(Branch.When when, int t, long mask, long destination) {
        boolean ifZero = when == Branch.When.ZERO;
        return c -> {
            if (((c.r[t] & mask) == 0) == ifZero) {
                c.pc = destination;
            }
        };
    }

    static Step of(Control insn) {
        return switch (insn) {
            case Control.Hint(var op) -> op == Control.HintOp.NOP ? _ -> {} : _ -> Thread.onSpinWait();
            case Control.Barrier _, Control.InstructionBarrier _ -> _ -> VarHandle.fullFence();
            case Control.ClearExclusive _ -> c -> c.exclusiveAddress = 0;
            case Control.Cache cache when cache.op() != Control.CacheOp.DC_ZVA -> _ -> {};
            case Control.ReadSystem(var rt, var register) -> read(target(rt), register);
            case Control.WriteSystem write
            when write.register() == Control.SystemRegister.NZCV -> writeFlags(source(write.rt()));
            case Control.Cache _, Control.WriteSystem _, Control.Breakpoint _, Control.Undefined _ ->
                throw Fault.lacking(insn.encode());
        };
    }

    private static Step writeFlags(int t) {
        return c -> c.nzcv = (int) c.r[t] >>> FLAGS_SHIFT;
    }

    private static Step read(int t, Control.SystemRegister register) {
        return c -> c.r[t] = switch (register) {
            case CTR_EL0 -> CACHE_TYPE;
            case DCZID_EL0 -> ZEROING_PROHIBITED;
            case NZCV -> (long) c.nzcv << FLAGS_SHIFT;
            case FPCR, FPSR -> 0;
            case TPIDR_EL0 -> c.thread.identity();
            case CNTFRQ_EL0 -> TICKS_PER_SECOND;
            case CNTVCT_EL0 -> c.thread.clock.getAsLong();
        };
    }
}
