package weft.jit.arm64.regalloc;

import static weft.jit.arm64.machine.Locations.CALLEE_SAVED;
import static weft.jit.arm64.machine.Locations.CALLER_SAVED;
import static weft.jit.arm64.machine.Locations.NONE;
import static weft.jit.arm64.machine.Locations.isIn;

import java.util.Arrays;
import weft.jit.arm64.machine.FrameRegion;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.Loop;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Phi;

/** Chooses among free registers so that as few moves as possible are needed later. */
final class Preferences {
    /** How many phis a hint is followed through. Phis may form a cycle. */
    private static final int HINT_DEPTH = 6;

    /** x8-x15 and d16-d29: these carry no arguments, so nothing else is likely to want them. */
    private static final long TEMPORARIES = CALLER_SAVED & ~0x0000_00ff_0000_00ffL;

    /**
     * A use in a fixed register gives no hint if it runs less often than this, for each time that the value is defined.
     */
    private static final double RARE = 0.05;

    private final MachineFunction function;
    private final Uses uses;
    private final Pressure pressure;

    /** By value: the frequency of the use that its hint comes from. */
    private final double[] weights;

    /** By value: the phi that it most often becomes, and the register in which it is most often passed. */
    private final int[] becomes;

    private final int[] passedIn;

    /** By value: the register that it was given or, for a phi that has none yet, that an input was given. */
    private final int[] given;

    /** By block: whether it is bound to run in a frame, where a callee-saved register does not delay an early exit. */
    private final boolean[] framed;

    /**
     * By loop header: the registers that are occupied there, which the back edge would have to fill again if reused.
     */
    private final long[] carried;

    Preferences(MachineFunction function, Uses uses, Pressure pressure) {
        this.function = function;
        this.uses = uses;
        this.pressure = pressure;
        becomes = none(function.valueLimit());
        passedIn = none(function.valueLimit());
        given = none(function.valueLimit());
        carried = new long[function.blocks.size()];
        boolean[] calls = new boolean[function.blocks.size()];
        weights = new double[function.valueLimit()];
        for (MachineBlock block : function.blocks) {
            calls[block.index] = block.hasCall();
            gatherHints(block);
        }
        framed = FrameRegion.around(function, calls);
    }

    private static int[] none(int length) {
        int[] array = new int[length];
        Arrays.fill(array, NONE);
        return array;
    }

    private void gatherHints(MachineBlock block) {
        for (MachineInstruction instruction : block.instructions) {
            for (int i = 0; instruction.hasFixedOperands() && i < instruction.operands.length; i++) {
                int value = instruction.operands[i];
                int location = instruction.operandLocations[i];
                boolean couldStay = Locations.isRegister(location) && !pressure.crossesCallFrom(value, block);
                if (function.isVariable(value) && couldStay && block.frequency > weights[value]) {
                    weights[value] = block.frequency;
                    passedIn[value] = location;
                }
            }
        }
        for (MachineBlock successor : block.successors) {
            for (Phi phi : successor.phis) {
                int value = phi.inputs.get(block.inputIndex);
                boolean costsHotPath = block.cold && !uses.blockAt(uses.definition(value)).cold;
                if (function.isVariable(value)
                        && value != phi.result
                        && !costsHotPath
                        && block.frequency >= weights[value]) {
                    weights[value] = block.frequency;
                    becomes[value] = phi.result;
                    passedIn[value] = NONE;
                }
            }
        }
    }

    /** The phi that {@code value} most often becomes, or {@link Locations#NONE}. */
    int becomes(int value) {
        return becomes[value];
    }

    /** The register that would save {@code value} a move, or {@link Locations#NONE}. */
    int hint(int value) {
        if (given[value] != NONE) {
            return given[value];
        }
        int wanted = destination(value);
        return wanted != NONE ? wanted : passedIn[value];
    }

    /** The register in which {@code value} is often wanted later, or {@link Locations#NONE}. */
    int destination(int value) {
        int step = value;
        for (int depth = 0; depth < HINT_DEPTH && step != NONE; depth++, step = becomes[step]) {
            if (depth > 0 && given[step] != NONE) {
                return given[step];
            }
            if (passedIn[step] != NONE && weights[step] > RARE * uses.blockAt(uses.definition(step)).frequency) {
                return passedIn[step];
            }
        }
        return NONE;
    }

    private boolean wantsCalleeSaved(int value, MachineBlock block) {
        return framed[block.index] && pressure.crossesCallFrom(value, block);
    }

    /** Whether {@code value}, or a phi that it becomes, wants a callee-saved register. */
    boolean outlivesCall(int value, MachineBlock block) {
        int step = value;
        for (int depth = 0; depth < HINT_DEPTH && step != NONE; depth++, step = becomes[step]) {
            if (wantsCalleeSaved(step, block)) {
                return true;
            }
            if (given[step] != NONE) {
                break;
            }
        }
        return false;
    }

    /** The registers that {@code value} may take in {@code block}. A cold block adds nothing to the prologue. */
    long available(int value, MachineBlock block) {
        return function.registersFor(value) & (block.cold ? CALLER_SAVED | function.savedRegisters : -1L);
    }

    /** The best of {@code free}, which must not be empty. */
    int choose(int value, long free, MachineBlock block) {
        int hint = hint(value);
        boolean outlivesCall = outlivesCall(value, block);
        if (isIn(outlivesCall ? narrow(free, CALLEE_SAVED) : free, hint)) {
            return hint;
        }

        long choice = narrow(free, outlivesCall ? CALLEE_SAVED : CALLER_SAVED);
        choice = narrow(choice, ~carriedAround(block));
        choice = narrow(choice, function.savedRegisters);
        return Long.numberOfTrailingZeros(narrow(choice, TEMPORARIES));
    }

    private static long narrow(long choice, long preferred) {
        return (choice & preferred) != 0 ? choice & preferred : choice;
    }

    private long carriedAround(MachineBlock block) {
        return block.loop == null ? 0 : carried[block.loop.header.index];
    }

    /** Notes that {@code register} is written with {@code value}. */
    void record(int value, int register, MachineBlock block) {
        function.savedRegisters |= Locations.bit(register) & CALLEE_SAVED;
        if (!block.cold) {
            given[value] = register;
            int phi = becomes[value];
            if (phi != NONE && given[phi] == NONE && improvesOn(hint(phi), register, phi, block)) {
                given[phi] = register;
            }
        }
    }

    private boolean improvesOn(int hint, int register, int phi, MachineBlock block) {
        return hint == NONE || (isIn(CALLER_SAVED, hint) && isIn(CALLEE_SAVED, register) && outlivesCall(phi, block));
    }

    /** Whether {@code block} can use {@code registers} without needing a frame that it would otherwise not have. */
    boolean isFreeToUse(long registers, MachineBlock block) {
        return framed[block.index] || (registers & CALLEE_SAVED) == 0;
    }

    void recordLoop(Loop loop, long registers) {
        carried[loop.header.index] = registers | (loop.parent == null ? 0 : carried[loop.parent.header.index]);
    }
}
