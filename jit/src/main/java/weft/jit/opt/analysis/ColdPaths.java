package weft.jit.opt.analysis;

import java.util.List;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Function.Flag;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/**
 * Marks the blocks that seldom run: those that can be reached only through a handler, against a hint, or by a
 * branch whose one side is bound to meet a cold call or to leave the function abnormally.
 */
public final class ColdPaths {
    private ColdPaths() {}

    public static boolean run(Function function, Program program) {
        mark(function, program);
        return false;
    }

    public static void mark(Function function, Program program) {
        List<Block> blocks = function.blocks();
        // By block: whether every path from it meets a cold call, or leaves the function abnormally.
        boolean[] endsCold = new boolean[blocks.size()];
        for (int b = blocks.size() - 1; b > 0; b--) {
            endsCold[b] = endsCold(blocks.get(b), endsCold, program);
            blocks.get(b).setCold(true);
        }
        function.entry().setCold(false);
        for (Block block : blocks) {
            boolean canAvoid = !allEndCold(block, endsCold);
            for (int i = 0; !block.isCold() && i < block.successorCount(); i++) {
                if (!isColdEdge(
                        block, i, canAvoid && endsCold[block.successor(i).id()])) {
                    block.successor(i).setCold(false);
                }
            }
        }
    }

    private static boolean endsCold(Block block, boolean[] endsCold, Program program) {
        for (int i = 0; i < block.instructions().size(); i++) {
            Instruction instruction = block.instructions().get(i);
            if (instruction.op() == Op.CALL
                    && program.summaryOf(instruction.symbol()).has(Flag.COLD)) {
                return true;
            }
        }
        return switch (block.last().op()) {
            case UNREACHABLE, UNWIND -> true;
            case RETURN -> false;
            case BRANCH, SWITCH -> allEndCold(block, endsCold);
            default -> endsCold[block.successor(0).id()];
        };
    }

    private static boolean allEndCold(Block source, boolean[] endsCold) {
        for (int i = 0; i < source.successorCount(); i++) {
            if (!endsCold[source.successor(i).id()]) {
                return false;
            }
        }
        return true;
    }

    /** @param worseThanAnother whether this edge's target leads only to cold code, and another's does not */
    private static boolean isColdEdge(Block block, int edge, boolean worseThanAnother) {
        if (block.last().handler() != null) {
            return edge == 1;
        }
        return switch (block.last().hint()) {
            case LIKELY -> edge == 1;
            case UNLIKELY -> edge == 0;
            case NONE -> worseThanAnother;
        };
    }
}
