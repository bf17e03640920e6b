package weft.jit.arm64.regalloc;

import weft.jit.arm64.machine.IntList;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Phi;

/**
 * The variables that are live into each block, its own phis apart. They are found by walking back from the uses to the
 * definitions, 64 variables at a time, so the work is about the size of the answer in words.
 */
final class Liveness {
    private final MachineFunction function;
    private final Uses uses;
    private final ValueSet[] liveIn;
    private final int[] lastUse;
    private final WorkingSet liveOut;

    /** During a walk, by a block's rank: the variables that it defines, and those that have reached it. */
    private final long[] defined;

    private final long[] arrived;
    private final MachineBlock[] byRank;
    /** The ranks of the blocks that variables have reached, as bits. */
    private final long[] waiting;

    /**
     * A bit for each of those words that is not zero, so that finding the latest block skips long runs of empty words.
     */
    private final long[] occupied;

    private int waitingCount;

    Liveness(MachineFunction function, Uses uses) {
        this.function = function;
        this.uses = uses;
        lastUse = new int[function.valueLimit()];
        liveOut = new WorkingSet(function.valueLimit());
        liveIn = new ValueSet[function.blocks.size()];
        defined = new long[liveIn.length];
        arrived = new long[liveIn.length];
        byRank = new MachineBlock[liveIn.length];
        waiting = new long[liveIn.length / Long.SIZE + 1];
        occupied = new long[waiting.length / Long.SIZE + 1];
        for (MachineBlock block : function.blocks) {
            liveIn[block.index] = new ValueSet();
            byRank[block.rank] = block;
        }
        for (int first = 0; first < function.valueLimit(); first += Long.SIZE) {
            trace(first, Math.min(first + Long.SIZE, function.valueLimit()));
        }
    }

    /**
     * Finds where up to 64 variables are live. The waiting block that is latest in reverse postorder goes first, so
     * that most blocks are visited once for all of the variables.
     */
    private void trace(int first, int limit) {
        for (int value = first; value < limit; value++) {
            if (function.isVariable(value)) {
                defined[homeOf(value).rank] |= ValueSet.bitOf(value);
                for (int i = 0; i < uses.count(value); i++) {
                    reach(uses.blockAt(uses.position(value, i)), ValueSet.bitOf(value));
                }
            }
        }
        while (waitingCount > 0) {
            MachineBlock block = takeLatest();
            long fresh = liveIn[block.index].add(ValueSet.indexOf(first), arrived[block.rank]);
            arrived[block.rank] = 0;
            for (int p = 0; p < block.predecessors.size(); p++) {
                reach(block.predecessors.get(p), fresh);
            }
        }
        for (int value = first; value < limit; value++) {
            defined[homeOf(value).rank] = 0;
        }
    }

    private MachineBlock takeLatest() {
        int group = occupied.length - 1;
        while (occupied[group] == 0) {
            group--;
        }
        int word = group * Long.SIZE + highestBit(occupied[group]);
        int rank = word * Long.SIZE + highestBit(waiting[word]);
        waiting[word] ^= 1L << rank;
        if (waiting[word] == 0) {
            occupied[group] ^= 1L << word;
        }
        waitingCount--;
        return byRank[rank];
    }

    private static int highestBit(long bits) {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(bits);
    }

    private MachineBlock homeOf(int value) {
        return uses.blockAt(uses.definition(value));
    }

    private void reach(MachineBlock block, long variables) {
        long fromOutside = variables & ~defined[block.rank];
        if (fromOutside != 0 && arrived[block.rank] == 0) {
            int word = block.rank / Long.SIZE;
            waiting[word] |= 1L << block.rank;
            occupied[word / Long.SIZE] |= 1L << word;
            waitingCount++;
        }
        arrived[block.rank] |= fromOutside;
    }

    IntList liveIn(MachineBlock block) {
        return liveIn[block.index].values();
    }

    boolean isLiveIn(int value, MachineBlock block) {
        return liveIn[block.index].contains(value);
    }

    /** Makes {@code set} the variables that are live out of {@code block}. */
    void findLiveOut(MachineBlock block, WorkingSet set) {
        set.clear();
        for (MachineBlock successor : block.successors) {
            ValueSet live = liveIn[successor.index];
            for (int n = 0; n < live.wordCount(); n++) {
                set.add(live.index(n), live.word(n));
            }
            for (Phi phi : successor.phis) {
                int input = phi.inputs.get(block.inputIndex);
                if (function.isVariable(input)) {
                    set.add(input);
                }
            }
        }
    }

    /** Makes {@link #isLiveAfter} answer for positions in {@code block}. */
    void focusOn(MachineBlock block) {
        int position = uses.start(block);
        for (Phi phi : block.phis) {
            lastUse[phi.result] = position;
        }
        for (MachineInstruction instruction : block.instructions) {
            position++;
            for (int operand : instruction.operands) {
                lastUse[operand] = position;
            }
            for (int result : instruction.results) {
                lastUse[result] = position;
            }
        }
        findLiveOut(block, liveOut);
    }

    /** Whether a variable that is live somewhere in the block in focus outlives {@code position}. */
    boolean isLiveAfter(int value, int position) {
        return liveOut.contains(value) || lastUse[value] > position;
    }
}
