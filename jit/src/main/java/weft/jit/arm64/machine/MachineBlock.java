package weft.jit.arm64.machine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Phis, then instructions of which the last says where control goes. A call that is last goes on at successor 0 and
 * unwinds to successor 1.
 *
 * <p>No edge is critical: a block that has several predecessors, or phis, is reached only by jumps.
 */
public final class MachineBlock {
    public final List<Phi> phis = new ArrayList<>(0);
    public List<MachineInstruction> instructions = new ArrayList<>();
    public final List<MachineBlock> predecessors = new ArrayList<>(2);
    public final List<MachineBlock> successors = new ArrayList<>(2);

    /** Once blocks are ordered, every hot block is reached from the entry through hot blocks. */
    public boolean cold;

    /** Its index in the function's blocks. */
    public int index;

    /** Its place in a reverse postorder of all the blocks, hot and cold. */
    public int rank;

    /** The innermost loop of hot blocks that holds it. */
    public @Nullable Loop loop;

    /** An estimate of how often it runs for each call of the function. */
    public double frequency;

    /** Which of its successor's predecessors it is, if it ends in a jump. */
    public int inputIndex;

    MachineBlock(int index, boolean cold) {
        this.index = index;
        this.cold = cold;
    }

    public void addSuccessor(MachineBlock target) {
        inputIndex = target.predecessors.size();
        successors.add(target);
        target.predecessors.add(this);
    }

    public MachineInstruction last() {
        return instructions.get(instructions.size() - 1);
    }

    /** Whether values must be moved into place on the way to it. */
    public boolean isMerge() {
        return predecessors.size() > 1 || !phis.isEmpty();
    }

    public boolean hasCall() {
        for (int i = 0; i < instructions.size(); i++) {
            if (instructions.get(i).isCall()) {
                return true;
            }
        }
        return false;
    }
}
