package weft.jit.arm64.regalloc;

import java.util.ArrayList;
import java.util.List;
import weft.jit.arm64.machine.IntList;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Phi;

/**
 * The variables that are live into each block, its own phis apart. They are found by walking back from each use to
 * the definition, so the work is the size of the answer.
 */
final class Liveness {
    private final MachineFunction function;
    private final Uses uses;
    private final IntList[] liveIn;
    private final int[] lastUse;
    private final IntList scratch = new IntList();

    Liveness(MachineFunction function, Uses uses) {
        this.function = function;
        this.uses = uses;
        lastUse = new int[function.valueLimit()];
        liveIn = new IntList[function.blocks.size()];
        for (int i = 0; i < liveIn.length; i++) {
            liveIn[i] = new IntList();
        }
        List<MachineBlock> work = new ArrayList<>();
        for (int value = Locations.REGISTER_COUNT; value < function.valueLimit(); value++) {
            if (function.isVariable(value)) {
                trace(value, work);
            }
        }
    }

    private void trace(int value, List<MachineBlock> work) {
        MachineBlock home = uses.blockAt(uses.definition(value));
        for (int i = 0; i < uses.count(value); i++) {
            work.add(uses.blockAt(uses.position(value, i)));
        }
        while (!work.isEmpty()) {
            MachineBlock block = work.removeLast();
            if (block != home && !liveIn[block.index].endsWith(value)) {
                liveIn[block.index].add(value);
                for (int p = 0; p < block.predecessors.size(); p++) {
                    work.add(block.predecessors.get(p));
                }
            }
        }
    }

    /** In ascending order. */
    IntList liveIn(MachineBlock block) {
        return liveIn[block.index];
    }

    boolean isLiveIn(int value, MachineBlock block) {
        return liveIn[block.index].sortedContains(value);
    }

    /** The variables that are live out of {@code block}, some perhaps twice. The next call reuses the list. */
    IntList liveOut(MachineBlock block) {
        scratch.clear();
        for (MachineBlock successor : block.successors) {
            IntList live = liveIn[successor.index];
            for (int i = 0; i < live.size(); i++) {
                scratch.add(live.get(i));
            }
            for (Phi phi : successor.phis) {
                int input = phi.inputs.get(block.inputIndex);
                if (function.isVariable(input)) {
                    scratch.add(input);
                }
            }
        }
        return scratch;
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
        IntList live = liveOut(block);
        for (int i = 0; i < live.size(); i++) {
            lastUse[live.get(i)] = Uses.NEVER;
        }
    }

    /** Whether a variable that is live somewhere in the block in focus outlives {@code position}. */
    boolean isLiveAfter(int value, int position) {
        return lastUse[value] > position;
    }
}
