package weft.jit.opt.simplify;

import java.util.List;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/** Joins straight runs of blocks, skips empty ones, and drops the handlers that only pass an unwinding on. */
public final class ControlFlow {
    private boolean changed;
    private boolean removedBranch;

    private ControlFlow() {}

    /** The function must be swept and its blocks ordered, and it is left so. */
    public static ControlFlow straighten(Function function) {
        ControlFlow flow = new ControlFlow();
        List<Block> blocks = function.blocks();
        for (int b = blocks.size() - 1; b > 0; b--) {
            flow.skipIfEmpty(blocks.get(b));
        }
        for (Block block : blocks) {
            while (block.successorCount() == 1
                    && block.successor(0).predecessorCount() == 1
                    && block.successor(0) != block) {
                absorbSuccessor(block);
                flow.changed = true;
            }
        }
        function.orderBlocks();
        return flow;
    }

    boolean changed() {
        return changed;
    }

    /** Whether a branch became a jump, which may leave its condition dead and its block empty. */
    boolean removedBranch() {
        return removedBranch;
    }

    private void skipIfEmpty(Block block) {
        if (block.instructions().size() > 1 || !block.phis().isEmpty()) {
            return;
        }
        Block target = block.last().op() == Op.JUMP && block.successor(0) != block ? block.successor(0) : null;
        for (int i = block.predecessorCount() - 1; i >= 0; i--) {
            Block source = block.predecessor(i);
            if (source.last().handler() == block && onlyUnwinds(target == null ? block : target)) {
                source.dropHandler();
                changed = true;
            } else if (target != null && source.last().op() != Op.SWITCH) {
                // Each case needs a successor of its own, and looking for a clash among them would be quadratic.
                changed |= skip(source, block, target);
            }
        }
        if (target != null && block.predecessorCount() == 0) {
            block.removeSuccessor(0);
        }
    }

    private static boolean onlyUnwinds(Block block) {
        return block.instructions().getFirst().op() == Op.UNWIND;
    }

    private boolean skip(Block source, Block empty, Block target) {
        int edge = source.successorIndex(empty);
        if (source.successorIndex(target) < 0) {
            source.redirect(edge, target);
            target.copyPhiInputs(empty);
            return true;
        }
        if (source.last().op() != Op.BRANCH) {
            return false;
        }
        int direct = target.predecessors().indexOf(source);
        int indirect = target.predecessors().indexOf(empty);
        for (Instruction phi : target.phis()) {
            if (phi.operand(direct) != phi.operand(indirect)) {
                return false;
            }
        }
        source.keepSuccessor(1 - edge);
        removedBranch = true;
        return true;
    }

    private static void absorbSuccessor(Block block) {
        Block next = block.successor(0);
        for (Instruction phi : next.phis()) {
            phi.replaceWith(phi.operand(0));
        }
        block.instructions().removeLast();
        block.removeSuccessor(0);
        for (Instruction instruction : next.takeInstructions()) {
            block.append(instruction);
        }
        next.moveSuccessorsTo(block);
    }
}
