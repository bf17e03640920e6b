package weft.jit.arm64.regalloc;

import java.util.Arrays;
import weft.jit.arm64.machine.IntList;
import weft.jit.arm64.machine.Loop;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;

/** What the hot blocks ask of the registers: which values outlive a call, and how many are live at once in a loop. */
final class Pressure {
    private static final int DEAD = -1;

    private final MachineFunction function;
    /** By value: the index of the last block in which it is live across a call, or -1. */
    private final int[] lastCrossing;

    /** These three are indexed by a loop's header; the counts then by whether they are of floats. */
    private final boolean[] calls;

    private final int[][] peak;
    private final int[][] peakAcrossCalls;

    /** During the backward scan of a block: how many calls had been passed when a value was seen to be live. */
    private final int[] liveSince;

    private final int[] live = new int[2];
    private int callsPassed;

    Pressure(MachineFunction function, Liveness liveness) {
        this.function = function;
        lastCrossing = new int[function.valueLimit()];
        Arrays.fill(lastCrossing, -1);
        calls = new boolean[function.blocks.size()];
        peak = new int[2][function.blocks.size()];
        peakAcrossCalls = new int[2][function.blocks.size()];
        liveSince = new int[function.valueLimit()];
        Arrays.fill(liveSince, DEAD);
        for (MachineBlock block : function.blocks.reversed()) {
            if (!block.cold) {
                scan(block, liveness);
                passOutwards(block);
            }
        }
    }

    private void scan(MachineBlock block, Liveness liveness) {
        IntList liveOut = liveness.liveOut(block);
        for (int i = 0; i < liveOut.size(); i++) {
            revive(liveOut.get(i));
        }
        note(block, peak);
        for (int i = block.instructions.size() - 1; i >= 0; i--) {
            MachineInstruction instruction = block.instructions.get(i);
            for (int result : instruction.results) {
                kill(result, block);
            }
            if (instruction.isCall()) {
                callsPassed++;
                note(block, peakAcrossCalls);
                if (block.loop != null) {
                    calls[block.loop.header.index] = true;
                }
            }
            for (int operand : instruction.operands) {
                revive(operand);
            }
            note(block, peak);
        }
        for (int i = 0; i < block.phis.size(); i++) {
            kill(block.phis.get(i).result, block);
        }
        IntList liveIn = liveness.liveIn(block);
        for (int i = 0; i < liveIn.size(); i++) {
            kill(liveIn.get(i), block);
        }
    }

    private void revive(int value) {
        if (liveSince[value] == DEAD && function.isVariable(value)) {
            liveSince[value] = callsPassed;
            live[function.isFloat(value) ? 1 : 0]++;
        }
    }

    private void kill(int value, MachineBlock block) {
        if (liveSince[value] != DEAD) {
            if (liveSince[value] < callsPassed) {
                lastCrossing[value] = Math.max(lastCrossing[value], block.index);
            }
            liveSince[value] = DEAD;
            live[function.isFloat(value) ? 1 : 0]--;
        }
    }

    private void note(MachineBlock block, int[][] peaks) {
        if (block.loop != null) {
            int header = block.loop.header.index;
            peaks[0][header] = Math.max(peaks[0][header], live[0]);
            peaks[1][header] = Math.max(peaks[1][header], live[1]);
        }
    }

    /** A header is the last block of its loop to be scanned, so the loop's figures are then complete. */
    private void passOutwards(MachineBlock block) {
        if (block.loop == null || block.loop.header != block || block.loop.parent == null) {
            return;
        }
        int outer = block.loop.parent.header.index;
        calls[outer] |= calls[block.index];
        for (int kind = 0; kind < 2; kind++) {
            peak[kind][outer] = Math.max(peak[kind][outer], peak[kind][block.index]);
            peakAcrossCalls[kind][outer] = Math.max(peakAcrossCalls[kind][outer], peakAcrossCalls[kind][block.index]);
        }
    }

    /** Whether {@code value} may yet be live across a call, in {@code block} or a later one. */
    boolean crossesCallFrom(int value, MachineBlock block) {
        return lastCrossing[value] >= block.index;
    }

    boolean hasCall(Loop loop) {
        return calls[loop.header.index];
    }

    int peak(Loop loop, boolean floats) {
        return peak[floats ? 1 : 0][loop.header.index];
    }

    int peakAcrossCalls(Loop loop, boolean floats) {
        return peakAcrossCalls[floats ? 1 : 0][loop.header.index];
    }
}
