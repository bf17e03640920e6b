package weft.jit.opt.analysis;

import java.util.function.Predicate;
import weft.jit.ir.Block;
import weft.jit.ir.Dominators;
import weft.jit.ir.Function;
import weft.jit.ir.Function.Flag;
import weft.jit.ir.Instruction;
import weft.jit.ir.Loop;
import weft.jit.ir.Loops;

/** The estimates by which passes decide what is worth copying or moving. */
public final class Costs {
    /** In a function larger than this, code outside loops is taken to run too seldom for inline fast paths. */
    private static final int LARGE_FUNCTION = 400;

    private static final int LARGE_AROUND_LOOPS = 150;

    private Costs() {}

    /** Whether the loop makes a call outside its cold blocks, which must be marked. */
    public static boolean makesCalls(Loop loop) {
        for (Block block : loop.blocks()) {
            for (int i = 0; !block.isCold() && i < block.instructions().size(); i++) {
                if (block.instructions().get(i).op().isCall()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** An estimate of a function's machine instructions. Its cold blocks must be marked. */
    public static int sizeOf(Function function) {
        int hot = 0;
        int cold = 0;
        for (Block block : function.blocks()) {
            if (block.isCold()) {
                cold += sizeOf(block);
            } else {
                hot += sizeOf(block);
            }
        }
        return hot + cold / 4;
    }

    public static int sizeOf(Block block) {
        int size = 0;
        for (int i = 0; i < block.instructions().size(); i++) {
            Instruction instruction = block.instructions().get(i);
            size += switch (instruction.op()) {
                case PARAMETER, FRAME_SLOT, JUMP, RETURN, UNREACHABLE, TRANSFER, EXPECT -> 0;
                case CALL, CALL_INDIRECT, CALL_FOREIGN -> 2 + instruction.operandCount();
                case CHECK, RETAIN, RELEASE, RELEASE_INERT, LOAD_REF, SWAP_REF -> 3;
                case NEW, MAKE -> 6;
                default -> 1;
            };
        }
        return size;
    }

    /** Tells the blocks in which a fast path is likely to repay its size. */
    public static Predicate<Block> frequentBlocks(Function function, Program program) {
        ColdPaths.mark(function, program);
        int limit = Loops.existIn(function) ? LARGE_AROUND_LOOPS : LARGE_FUNCTION;
        boolean onlyInLoops = function.has(Flag.RUNS_ONCE) || function.instructionLimit() > limit;
        Loops loops = onlyInLoops ? new Loops(function, new Dominators(function)) : null;
        return block -> !block.isCold() && (loops == null || loops.of(block) != null);
    }
}
