package weft.jit.arm64.machine;

import java.util.ArrayList;
import java.util.List;

/**
 * Which blocks run inside a frame. A hot path pushes it as late as it can, but once for all the branches that are
 * bound to need it, and keeps it until it returns. A cold path may push it and pop it again.
 */
public final class FrameRegion {
    private FrameRegion() {}

    /** Answers, by block index, the region that holds the blocks which {@code need} a frame. */
    public static boolean[] around(MachineFunction function, boolean[] need) {
        List<MachineBlock> blocks = function.blocks;
        boolean[] framed = need.clone();
        spread(blocks, framed);

        // A hot block stays outside if control can get from it to the end without needing the frame.
        boolean[] canAvoidFrame = new boolean[blocks.size()];
        List<MachineBlock> work = new ArrayList<>();
        for (MachineBlock block : blocks) {
            if (!block.cold && !hasHotSuccessor(block)) {
                work.add(block);
            }
        }
        while (!work.isEmpty()) {
            MachineBlock block = work.removeLast();
            if (!block.cold && !framed[block.index] && !canAvoidFrame[block.index]) {
                canAvoidFrame[block.index] = true;
                work.addAll(block.predecessors);
            }
        }
        for (MachineBlock block : blocks) {
            framed[block.index] |= !block.cold && !canAvoidFrame[block.index];
        }
        spread(blocks, framed);
        return framed;
    }

    private static boolean hasHotSuccessor(MachineBlock block) {
        for (MachineBlock successor : block.successors) {
            if (!successor.cold) {
                return true;
            }
        }
        return false;
    }

    /** Marks all that follows a marked block, except where a cold path rejoins a hot one. */
    public static void spread(List<MachineBlock> blocks, boolean[] marked) {
        List<MachineBlock> work = new ArrayList<>();
        for (MachineBlock block : blocks) {
            if (marked[block.index]) {
                work.add(block);
            }
        }
        while (!work.isEmpty()) {
            MachineBlock block = work.removeLast();
            for (MachineBlock successor : block.successors) {
                if (!marked[successor.index] && (successor.cold || !block.cold)) {
                    marked[successor.index] = true;
                    work.add(successor);
                }
            }
        }
    }
}
