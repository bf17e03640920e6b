package weft.jit.arm64.emit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.Operation;

/** Which blocks are written, in what order, and where a branch to each of the others goes instead. */
final class Layout {
    private final FramePlan plan;
    private final MachineBlock[] destinations;
    private final Map<Integer, MachineBlock> returns = new HashMap<>();
    private final List<MachineBlock> written = new ArrayList<>();

    Layout(MachineFunction function, FramePlan plan) {
        this.plan = plan;
        destinations = function.blocks.toArray(new MachineBlock[0]);
        // Backwards, so that a block's successor is settled first unless the edge closes a cycle.
        for (MachineBlock block : function.blocks.reversed()) {
            if (block.index > 0
                    && block.last().operation instanceof Operation.Jump
                    && isEmpty(block, block.instructions.size() - 1)) {
                MachineBlock target = block.successors.get(0);
                if (plan.isFramed(target) == plan.isFramed(block) && destination(target) != block) {
                    destinations[block.index] = target;
                }
            }
        }
        shareReturns(function.blocks);
        shareMoves(function.blocks);
        for (MachineBlock block : function.blocks) {
            if (destinations[block.index] == block) {
                written.add(block);
            }
        }
    }

    /** Whether the block writes nothing before the instruction at {@code end}. */
    private boolean isEmpty(MachineBlock block, int end) {
        for (int i = end - 1; i >= 0; i--) {
            if (!(block.instructions.get(i).operation instanceof Operation.Receive)) {
                return false;
            }
        }
        return !plan.pushesOnEntry(block);
    }

    /**
     * Of the blocks that make the same moves on the way to one merge, only one is written: the last hot one, if any.
     */
    private void shareMoves(List<MachineBlock> blocks) {
        for (MachineBlock merge : blocks) {
            if (merge.predecessors.size() < 2) {
                continue;
            }
            Map<List<Integer>, MachineBlock> known = new HashMap<>();
            for (MachineBlock block : merge.predecessors) {
                List<Integer> moves = movesOf(block);
                MachineBlock other = moves.isEmpty() ? null : known.putIfAbsent(moves, block);
                if (other != null) {
                    boolean better = block.cold == other.cold ? block.index > other.index : other.cold;
                    destinations[(better ? other : block).index] = better ? block : other;
                    known.put(moves, better ? block : other);
                }
            }
        }
    }

    /**
     * A key that lists the block's moves, if a branch leads to it and it does nothing else. Otherwise an empty list.
     */
    private List<Integer> movesOf(MachineBlock block) {
        if (block.index == 0
                || block.isMerge()
                || destinations[block.index] != block
                || plan.pushesOnEntry(block)
                || !(block.predecessors.get(0).last().operation instanceof Operation.Branch)) {
            return List.of();
        }
        List<Integer> moves = new ArrayList<>();
        moves.add(plan.isFramed(block) ? 1 : 0);
        for (int i = 0; i < block.instructions.size() - 1; i++) {
            Operation operation = block.instructions.get(i).operation;
            if (operation instanceof Operation.Move move) {
                Collections.addAll(moves, move.from(), move.to());
            } else if (operation instanceof Operation.Make make) {
                Collections.addAll(moves, -make.constant(), make.to());
            } else {
                return List.of();
            }
        }
        return moves;
    }

    /** Of the blocks that do nothing but return in the same way, only one is written: the last hot one, if any. */
    private void shareReturns(List<MachineBlock> blocks) {
        for (MachineBlock block : blocks) {
            if (onlyReturns(block) && (!block.cold || !returns.containsKey(wayOfReturning(block)))) {
                returns.put(wayOfReturning(block), block);
            }
        }
        for (MachineBlock block : blocks) {
            if (onlyReturns(block)) {
                destinations[block.index] = returns.getOrDefault(wayOfReturning(block), block);
            }
        }
    }

    /** Where a block's return begins: at the move of the result, if there is one. Otherwise, the block's length. */
    static int returnStart(MachineBlock block) {
        int last = block.instructions.size() - 1;
        if (!(block.last().operation instanceof Operation.Return)) {
            return last + 1;
        }
        return last > 0 && resultSource(block) != 0 ? last - 1 : last;
    }

    /** Tells apart the moves that may put the result in place just before a return. Zero means none. */
    private static int resultSource(MachineBlock block) {
        int count = block.instructions.size();
        int[] result = block.last().operandLocations;
        Operation before =
                count < 2 || result.length == 0 ? Operation.RETURN : block.instructions.get(count - 2).operation;
        if (before instanceof Operation.Move move && move.to() == result[0]) {
            return move.from() + 1;
        }
        return before instanceof Operation.Make make && make.to() == result[0] ? -make.constant() : 0;
    }

    private int wayOfReturning(MachineBlock block) {
        return 2 * resultSource(block) + (plan.isFramed(block) ? 1 : 0);
    }

    boolean onlyReturns(MachineBlock block) {
        return block.index > 0
                && block.last().operation instanceof Operation.Return
                && isEmpty(block, returnStart(block));
    }

    /** Another block that does nothing but return as {@code block} does, if there is one. */
    @Nullable
    MachineBlock sharedReturn(MachineBlock block) {
        MachineBlock shared = returns.get(wayOfReturning(block));
        return shared == block || (shared != null && shared.cold && !block.cold) ? null : shared;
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
