package weft.jit.opt;

import java.util.List;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/** Joins straight runs of blocks, skips empty ones, and drops the handlers that only pass an unwinding on. */
final class ControlFlow {
    private ControlFlow() {}

    /** The function must be swept and its blocks ordered, and it is left so. */
    static boolean run(Function function) {
        boolean changed = false;
        List<Block> blocks = function.blocks();
        for (int b = blocks.size() - 1; b > 0; b--) {
            changed |= skipIfEmpty(blocks.get(b));
        }
        if (changed) {
            function.orderBlocks();
        }
        for (Block block : function.blocks()) {
            while (block.successorCount() == 1 && block.successor(0).predecessorCount() == 1) {
                absorbSuccessor(block);
                changed = true;
            }
        }
        if (changed) {
            function.orderBlocks();
            function.removeTrivialPhis();
        }
        return changed;
    }

    private static boolean skipIfEmpty(Block block) {
        if (block.instructions().size() > 1 || !block.phis().isEmpty()) {
            return false;
        }
        boolean changed = false;
        for (int i = block.predecessorCount() - 1; i >= 0; i--) {
            Block source = block.predecessor(i);
            if (block.last().op() == Op.JUMP && block.successor(0) != block) {
                changed |= skip(source, block, block.successor(0));
            } else if (block.last().op() == Op.UNWIND && source.last().handler() == block) {
                source.dropHandler();
                changed = true;
            }
        }
        return changed;
    }

    private static boolean skip(Block source, Block empty, Block target) {
        int edge = source.successors().indexOf(empty);
        if (!source.successors().contains(target)) {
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
