package weft.jit.opt;

import java.util.List;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;

/** Takes off the hot path the pure operations that only cold blocks use, by repeating them at each use. */
final class Sinking {
    private Sinking() {}

    static boolean run(Function function, Program program) {
        ColdPaths.mark(function, program);
        boolean[] stays = new boolean[function.instructionLimit()];
        for (Block block : function.blocks()) {
            for (Instruction phi : block.phis()) {
                pinOperands(phi, stays);
            }
            for (int i = 0; !block.isCold() && i < block.instructions().size(); i++) {
                pinOperands(block.instructions().get(i), stays);
            }
        }
        boolean changed = false;
        for (Block block : function.blocks()) {
            for (Instruction user : block.isCold() ? block.takeInstructions() : List.<Instruction>of()) {
                for (int i = 0; i < user.operandCount(); i++) {
                    Instruction value = user.operand(i);
                    if (value.op().isPure()
                            && !stays[value.id()]
                            && !value.block().isCold()
                            && !Values.readsContext(value)) {
                        user.setOperand(i, block.append(function.createLike(value, value.operands())));
                        changed = true;
                    }
                }
                block.append(user);
            }
        }
        return changed;
    }

    private static void pinOperands(Instruction user, boolean[] stays) {
        for (int i = 0; i < user.operandCount(); i++) {
            stays[user.operand(i).id()] = true;
        }
    }
}
