package weft.jit.opt.loop;

import java.util.ArrayList;
import java.util.List;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Loop;
import weft.jit.ir.Loops;
import weft.jit.ir.Op;
import weft.jit.opt.analysis.Costs;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.edit.Duplication;

/** Copies a loop's opening test to its entry, so that the test comes last in the loop and is its only branch back. */
public final class LoopRotation {
    private static final int LARGEST_HEADER = 10;

    private LoopRotation() {}

    public static boolean run(Function function, Program program) {
        if (function.loops().isEmpty()) {
            return false;
        }
        Loops loops = function.loops();
        List<Block[]> entries = new ArrayList<>();
        for (Loop loop : loops.all()) {
            Block header = loop.header();
            Block latch = loop.latches().getFirst();
            if (header.predecessorCount() == 2
                    && leaves(header, loop, loops)
                    && !leaves(latch, loop, loops)
                    && Costs.sizeOf(header) <= LARGEST_HEADER) {
                entries.add(new Block[] {header.predecessor(header.predecessor(0) == latch ? 1 : 0), header});
            }
        }
        for (Block[] edge : entries) {
            // The predecessor may be another loop's header, which is copied too. Without a block of its own on this
            // edge, that copy would be a second entry to this loop.
            edge[0] = edge[0].splitEdge(edge[0].successorIndex(edge[1]));
        }
        Duplication duplication = new Duplication(function);
        for (Block[] edge : entries) {
            duplication.copyFor(edge[0], edge[1]);
        }
        return duplication.finish();
    }

    private static boolean leaves(Block block, Loop loop, Loops loops) {
        return block.last().op() == Op.BRANCH
                && loops.contains(loop, block.successor(0)) != loops.contains(loop, block.successor(1));
    }
}
