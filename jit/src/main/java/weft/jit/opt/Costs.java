package weft.jit.opt;

import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Loop;

/** The estimates by which passes decide what is worth copying or moving. */
final class Costs {
    private Costs() {}

    /** Whether the loop makes a call outside its cold blocks, which must be marked. */
    static boolean makesCalls(Loop loop) {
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
    static int sizeOf(Function function) {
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

    static int sizeOf(Block block) {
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
}
