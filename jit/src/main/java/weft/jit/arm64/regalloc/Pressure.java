package weft.jit.arm64.regalloc;

import java.util.Arrays;
import weft.jit.arm64.machine.Loop;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;

/** What the hot blocks ask of the registers: which values outlive a call, and how many are live at once in a loop. */
final class Pressure {

    private final MachineFunction function;
    /** By value: the index of the last block in which it is live across a call, or -1. */
    private final int[] lastCrossing;

    /** These three are indexed by a loop's header; the counts then by whether they are of floats. */
    private final boolean[] calls;

    private final int[][] peak;
    private final int[][] peakAcrossCalls;

    /** Words of bits, by value: those that are floats, and those that have been seen to cross a call. */
    private final long[] floats;

    private final long[] crossed;

    /** During the backward scan of a block: the live variables, and how many there are of each kind. */
    private final WorkingSet variables;

    private final int[] live = new int[2];

    Pressure(MachineFunction function, Liveness liveness) {
        this.function = function;
        lastCrossing = new int[function.valueLimit()];
        Arrays.fill(lastCrossing, -1);
        calls = new boolean[function.blocks.size()];
        peak = new int[2][function.blocks.size()];
        peakAcrossCalls = new int[2][function.blocks.size()];
        variables = new WorkingSet(function.valueLimit());
        crossed = new long[ValueSet.indexOf(function.valueLimit()) + 1];
        floats = Arrays.copyOf(function.floatWords(), crossed.length);
        for (MachineBlock block : function.blocks.reversed()) {
            if (!block.cold) {
                scan(block, liveness);
                passOutwards(block);
            }
        }
    }

    private void scan(MachineBlock block, Liveness liveness) {
        liveness.findLiveOut(block, variables);
        Arrays.fill(live, 0);
        for (int i = 0; i < variables.touched().size(); i++) {
            int index = variables.touched().get(i);
            live[0] += Long.bitCount(variables.word(index) & ~floats[index]);
            live[1] += Long.bitCount(variables.word(index) & floats[index]);
        }
        note(block, peak);
        for (int i = block.instructions.size() - 1; i >= 0; i--) {
            MachineInstruction instruction = block.instructions.get(i);
            for (int result : instruction.results) {
                if (variables.contains(result)) {
                    variables.remove(result);
                    live[function.isFloat(result) ? 1 : 0]--;
                }
            }
            if (instruction.isCall()) {
                noteCall(block);
            }
            for (int operand : instruction.operands) {
                if (!variables.contains(operand) && function.isVariable(operand)) {
                    variables.add(operand);
                    live[function.isFloat(operand) ? 1 : 0]++;
                }
            }
            note(block, peak);
        }
    }

    private void noteCall(MachineBlock block) {
        note(block, peakAcrossCalls);
        if (block.loop != null) {
            calls[block.loop.header.index] = true;
        }
        for (int i = 0; i < variables.touched().size(); i++) {
            int index = variables.touched().get(i);
            for (long fresh = variables.word(index) & ~crossed[index]; fresh != 0; fresh &= fresh - 1) {
                lastCrossing[index * Long.SIZE + Long.numberOfTrailingZeros(fresh)] = block.index;
            }
            crossed[index] |= variables.word(index);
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
