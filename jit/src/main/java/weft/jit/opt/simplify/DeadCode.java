package weft.jit.opt.simplify;

import java.util.List;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;

/** Removes unreachable blocks, and the instructions that no effect depends on. */
public final class DeadCode {
    private DeadCode() {}

    public static boolean run(Function function) {
        function.orderBlocks();
        function.sweep();
        boolean[] live = new boolean[function.instructionLimit()];
        Instruction[] work = new Instruction[live.length];
        int pending = 0;
        for (Block block : function.blocks()) {
            List<Instruction> instructions = block.instructions();
            for (int i = 0; i < instructions.size(); i++) {
                Instruction instruction = instructions.get(i);
                if (instruction.op().hasEffect()) {
                    live[instruction.id()] = true;
                    work[pending++] = instruction;
                }
            }
        }
        while (pending > 0) {
            Instruction user = work[--pending];
            for (int i = 0; i < user.operandCount(); i++) {
                Instruction operand = user.operand(i);
                if (!live[operand.id()]) {
                    live[operand.id()] = true;
                    work[pending++] = operand;
                }
            }
        }
        boolean changed = false;
        for (Block block : function.blocks()) {
            changed |= removeDead(block.phis(), live);
            changed |= removeDead(block.instructions(), live);
        }
        if (changed) {
            function.sweep();
        }
        return changed;
    }

    private static boolean removeDead(List<Instruction> instructions, boolean[] live) {
        boolean changed = false;
        for (int i = 0; i < instructions.size(); i++) {
            if (!live[instructions.get(i).id()]) {
                instructions.get(i).remove();
                changed = true;
            }
        }
        return changed;
    }
}
