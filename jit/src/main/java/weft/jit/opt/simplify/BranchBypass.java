package weft.jit.opt.simplify;

import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.opt.analysis.Costs;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.analysis.Values;
import weft.jit.opt.edit.Duplication;

/**
 * Where a small block branches or switches on a phi, gives each predecessor that decides the branch its own copy of the block.
 * Folding then turns the copy's branch into a jump. This undoes the merge at the end of an inlined predicate.
 */
public final class BranchBypass {
    private static final int LARGEST_BLOCK = 10;

    /** Each copy of a switch has all its edges until it is folded. */
    private static final int MOST_SUCCESSORS = 64;

    private static final int ROUNDS = 4;

    private BranchBypass() {}

    public static boolean run(Function function, Program program) {
        int round = 0;
        while (round < ROUNDS && function.mayHold(Op.PHI) && bypassOnce(function)) {
            Simplification.run(function, program);
            round++;
        }
        return round > 0;
    }

    private static boolean bypassOnce(Function function) {
        Duplication duplication = null;
        int count = function.blocks().size();
        for (int b = 1; b < count; b++) {
            Block block = function.blocks().get(b);
            if (block.phis().isEmpty() || !isCandidate(block, count)) {
                continue;
            }
            for (int i = block.predecessorCount() - 1; i >= 0 && block.predecessorCount() > 1; i--) {
                if (isDecided(block.last().operand(0), block, i)) {
                    duplication = duplication == null ? new Duplication(function) : duplication;
                    duplication.copyFor(block.predecessor(i), block);
                }
            }
        }
        return duplication != null && duplication.finish();
    }

    private static boolean isCandidate(Block block, int originalBlocks) {
        Op last = block.last().op();
        if ((last != Op.BRANCH && last != Op.SWITCH) || block.successorCount() > MOST_SUCCESSORS) {
            return false;
        }
        // Bypassing a loop's header would give the loop a second entry.
        for (Block source : block.predecessors()) {
            if (source.id() >= block.id() && source.id() < originalBlocks) {
                return false;
            }
        }
        return Costs.sizeOf(block) - Costs.sizeOf(block.last()) < LARGEST_BLOCK;
    }

    private static boolean isDecided(Instruction condition, Block block, int edge) {
        if (block.last().op() == Op.SWITCH) {
            return arriving(condition, block, edge).isConstant();
        }
        if (condition.op().isComparison()) {
            Instruction left = arriving(condition.operand(0), block, edge);
            Instruction right = arriving(condition.operand(1), block, edge);
            return (left.isConstant() && right.isConstant())
                    || (condition.op() == Op.ULT && right.isConstant(0))
                    || (condition.op() == Op.ULE && left.isConstant(0));
        }
        Instruction value = arriving(condition, block, edge);
        // A comparison decides nothing, but is worth a copy: there it feeds the branch directly, with no boolean made.
        return value != condition
                && (value.isConstant()
                        || Values.isNonZeroOnEdge(value, block.predecessor(edge), block)
                        || value.op().isComparison());
    }

    private static Instruction arriving(Instruction value, Block block, int edge) {
        return value.op() == Op.PHI && value.block() == block ? value.operand(edge) : value;
    }
}
