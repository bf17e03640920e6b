package weft.jit.arm64.select;

import java.util.ArrayList;
import java.util.List;
import weft.jit.arm64.machine.IntList;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Operation;
import weft.jit.arm64.machine.Phi;

/** Removes the machine instructions whose results are unused. Most are operands that were folded into their users. */
final class DeadValues {
    /** By value: what it is computed from, if its definition could be removed. */
    private final int[][] inputs;

    private final boolean[] needed;
    private final IntList pending = new IntList();

    private DeadValues(int valueLimit) {
        inputs = new int[valueLimit][];
        needed = new boolean[valueLimit];
    }

    static void sweep(MachineFunction function) {
        DeadValues values = new DeadValues(function.valueLimit());
        for (MachineBlock block : function.blocks) {
            values.scan(block);
        }
        while (values.pending.size() > 0) {
            int[] inputs = values.inputs[values.pending.removeLast()];
            if (inputs != null) {
                values.need(inputs);
            }
        }
        for (MachineBlock block : function.blocks) {
            values.sweep(block);
        }
    }

    private void scan(MachineBlock block) {
        for (Phi phi : block.phis) {
            inputs[phi.result] = phi.inputs.toArray();
        }
        for (MachineInstruction instruction : block.instructions) {
            if (isRemovable(instruction)) {
                inputs[instruction.results[0]] = instruction.operands;
            } else {
                need(instruction.operands);
            }
        }
    }

    private static boolean isRemovable(MachineInstruction instruction) {
        return instruction.results.length == 1 && instruction.effect() != Operation.Effect.WRITES;
    }

    private void need(int[] values) {
        for (int value : values) {
            if (!needed[value]) {
                needed[value] = true;
                pending.add(value);
            }
        }
    }

    private void sweep(MachineBlock block) {
        if (!block.phis.isEmpty()) {
            block.phis.removeIf(phi -> !needed[phi.result]);
        }
        List<MachineInstruction> kept = new ArrayList<>(block.instructions.size());
        for (MachineInstruction instruction : block.instructions) {
            if (!isRemovable(instruction) || needed[instruction.results[0]]) {
                kept.add(instruction);
            }
        }
        block.instructions = kept;
    }
}
