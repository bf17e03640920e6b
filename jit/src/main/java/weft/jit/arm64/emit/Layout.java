package weft.jit.arm64.emit;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Operation;

/** Which blocks are written, in what order, and where a branch to each of the others goes instead. */
final class Layout {
    private final FramePlan plan;
    private final MachineBlock[] destinations;
    private final List<MachineBlock> written = new ArrayList<>();

    Layout(MachineFunction function, FramePlan plan) {
        this.plan = plan;
        destinations = function.blocks.toArray(new MachineBlock[0]);
        // Backwards, so that a block's successor is settled first unless the edge closes a cycle.
        for (MachineBlock block : function.blocks.reversed()) {
            if (block.index > 0 && isEmpty(block) && block.last().operation instanceof Operation.Jump) {
                MachineBlock target = block.successors.get(0);
                if (plan.isFramed(target) == plan.isFramed(block) && destination(target) != block) {
                    destinations[block.index] = target;
                }
            }
        }
        shareReturns(function.blocks, true);
        shareReturns(function.blocks, false);
        for (MachineBlock block : function.blocks) {
            if (destinations[block.index] == block) {
                written.add(block);
            }
        }
    }

    /** Whether the block writes nothing before its last instruction. */
    private boolean isEmpty(MachineBlock block) {
        for (int i = block.instructions.size() - 2; i >= 0; i--) {
            if (!(block.instructions.get(i).operation instanceof Operation.Receive)) {
                return false;
            }
        }
        return !plan.pushesOnEntry(block);
    }

    /** Blocks that only return are all one: the last of them that is hot. */
    private void shareReturns(List<MachineBlock> blocks, boolean framed) {
        List<MachineBlock> returns = new ArrayList<>();
        MachineBlock shared = null;
        for (MachineBlock block : blocks) {
            if (block.index > 0 && plan.isFramed(block) == framed && onlyReturns(block)) {
                returns.add(block);
                shared = shared == null || !block.cold ? block : shared;
            }
        }
        if (shared != null) {
            for (MachineBlock block : returns) {
                destinations[block.index] = shared;
            }
        }
    }

    boolean onlyReturns(MachineBlock block) {
        MachineInstruction last = block.last();
        return last.operation instanceof Operation.Return && isEmpty(block);
    }

    List<MachineBlock> written() {
        return written;
    }

    /** The written block that a branch to {@code block} should go to. */
    MachineBlock destination(MachineBlock block) {
        MachineBlock end = block;
        while (destinations[end.index] != end) {
            end = destinations[end.index];
        }
        for (MachineBlock step = block; step != end; ) {
            MachineBlock next = destinations[step.index];
            destinations[step.index] = end;
            step = next;
        }
        return end;
    }

    /** The block written after the one at {@code place}. */
    @Nullable
    MachineBlock after(int place) {
        return place + 1 < written.size() ? written.get(place + 1) : null;
    }
}
