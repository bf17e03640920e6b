package weft.jit.opt.analysis;

import java.util.function.Predicate;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Function.Flag;
import weft.jit.ir.Instruction;
import weft.jit.ir.Loop;
import weft.jit.ir.Loops;

/** The estimates by which passes decide what is worth copying or moving. */
public final class Costs {
    /** Room in the frame counts as size, so that inlining does not put large values into every frame of a recursion. */
    private static final int FRAME_BYTES_PER_INSTRUCTION = 256;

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
            size += sizeOf(block.instructions().get(i));
        }
        return size;
    }

    public static int sizeOf(Instruction instruction) {
        return switch (instruction.op()) {
            case PARAMETER, RESULT, JUMP, RETURN, UNREACHABLE, EXPECT, BITS, GIVE, ADOPT, TAKE -> 0;
            case FRAME_SLOT -> Math.toIntExact(instruction.immediate() / FRAME_BYTES_PER_INSTRUCTION);
            case CALL, CALL_INDIRECT, CALL_FOREIGN -> 2 + instruction.operandCount();
            case CHECK, RETAIN, VIEW, RELEASE, RELEASE_INERT, LOAD_REF, SWAP_REF -> 3;
            case NEW, MAKE -> 6;
            case SWITCH -> 2 * instruction.cases().values().size();
            default -> 1;
        };
    }

    /** Tells which of the present blocks are likely to repay the size of a fast path. The graph may change meanwhile. */
    public static Predicate<Block> frequentBlocks(Function function, Program program) {
        ColdPaths.mark(function, program);
        Loops loops = function.loops();
        int limit = loops.isEmpty() ? LARGE_FUNCTION : LARGE_AROUND_LOOPS;
        boolean onlyInLoops = function.has(Flag.RUNS_ONCE) || function.instructionLimit() > limit;
        boolean[] frequent = new boolean[function.blockLimit()];
        for (Block block : function.blocks()) {
            frequent[block.id()] = !block.isCold() && (!onlyInLoops || loops.of(block) != null);
        }
        return block -> frequent[block.id()];
    }
}
