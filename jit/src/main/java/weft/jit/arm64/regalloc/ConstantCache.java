package weft.jit.arm64.regalloc;

import java.util.ArrayList;
import java.util.List;
import weft.jit.arm64.machine.Loop;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;

/** Decides how long a constant stays in its register: to a use close by, or throughout a loop that uses it. */
final class ConstantCache {
    /** How many instructions ahead a use may be, outside a loop. */
    private static final int REACH = 32;

    /** The share of a loop's iterations that must use a constant for it to be made beforehand. */
    private static final double WORTHWHILE_SHARE = 0.1;

    private final MachineFunction function;
    private final Uses uses;
    private final int[] heldUntil;
    private final double[] weights;

    ConstantCache(MachineFunction function, Uses uses) {
        this.function = function;
        this.uses = uses;
        heldUntil = new int[function.valueLimit()];
        weights = new double[function.valueLimit()];
    }

    boolean isWorthKeeping(int constant, int position) {
        return isHeld(constant, position) || uses.next(constant, position + 1) <= position + REACH;
    }

    /** A cold block cannot tell which loop it will rejoin, so it holds on to every loop's constants. */
    boolean isHeld(int constant, int position) {
        return uses.blockAt(position).cold ? heldUntil[constant] > 0 : heldUntil[constant] >= position;
    }

    void holdThrough(int constant, Loop loop) {
        heldUntil[constant] = Math.max(heldUntil[constant], uses.end(loop.last));
    }

    /** The constants that {@code loop} would do well to have in registers, the most used first. */
    List<Integer> usedIn(Loop loop) {
        List<Integer> found = new ArrayList<>();
        for (MachineBlock block : function.blocks.subList(loop.header.index, loop.last.index + 1)) {
            for (MachineInstruction instruction : block.instructions) {
                for (int operand : instruction.operands) {
                    if (function.isConstant(operand) && !instruction.hasFixedOperands() && block.frequency > 0) {
                        if (weights[operand] == 0) {
                            found.add(operand);
                        }
                        weights[operand] += block.frequency;
                    }
                }
            }
        }
        found.sort((a, b) -> Double.compare(weights[b], weights[a]));
        List<Integer> worthwhile = new ArrayList<>();
        for (int constant : found) {
            if (weights[constant] >= WORTHWHILE_SHARE * loop.header.frequency) {
                worthwhile.add(constant);
            }
            weights[constant] = 0;
        }
        return worthwhile;
    }
}
