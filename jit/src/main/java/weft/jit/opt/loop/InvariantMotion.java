package weft.jit.opt.loop;

import weft.jit.ir.Block;
import weft.jit.ir.Dominators;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Loop;
import weft.jit.ir.Loops;
import weft.jit.opt.analysis.ColdPaths;
import weft.jit.opt.analysis.Costs;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.analysis.Values;

/** Moves pure operations out of the loops that do not change their operands. None can trap, so all may move. */
public final class InvariantMotion {
    private InvariantMotion() {}

    public static boolean run(Function function, Program program) {
        if (function.loops().isEmpty()) {
            return false;
        }
        ColdPaths.mark(function, program);
        Dominators dominators = function.dominators();
        Loops loops = function.loops();
        boolean changed = false;
        for (Loop loop : loops.all().reversed()) {
            // Every value that the loop uses and does not define is available at the end of its header's dominator.
            Block outside = dominators.parent(loop.header());
            // Across a call a hoisted value needs a saved register or the frame, which costs as much as remaking it.
            if (Costs.makesCalls(loop)) {
                continue;
            }
            for (Block block : loop.blocks()) {
                if (!block.isCold() && loops.of(block) == loop) {
                    changed |= hoist(block, loop, loops, outside);
                }
            }
        }
        return changed;
    }

    private static boolean hoist(Block block, Loop loop, Loops loops, Block outside) {
        boolean changed = false;
        for (Instruction it : block.takeInstructions()) {
            boolean invariant = it.op().isPure() && !it.op().isComparison() && !Values.readsContext(it);
            for (int i = 0; invariant && i < it.operandCount(); i++) {
                invariant = !loops.defines(loop, it.operand(i)) && it.operand(i) != outside.last();
            }
            if (invariant) {
                outside.insertBeforeLast(it);
                changed = true;
            } else {
                block.append(it);
            }
        }
        return changed;
    }
}
