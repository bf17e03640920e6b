package weft.jit.arm64.regalloc;

import java.util.ArrayList;
import java.util.List;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Phi;

/**
 * The scan spills a value at each place where it is evicted. An SSA value never changes, so one store straight after
 * its definition can replace all of those. That is done wherever the one store would run less often.
 */
final class SpillPlacement {
    private SpillPlacement() {}

    static void improve(MachineFunction function, Uses uses, Transfers transfers) {
        double[] cost = new double[function.valueLimit()];
        for (Transfer transfer : transfers.inOrder()) {
            for (Copy copy : transfer.copies()) {
                if (copy.isSpill()) {
                    cost[copy.source()] += uses.blockAt(transfer.position()).frequency;
                }
            }
        }
        boolean[] moved = new boolean[function.valueLimit()];
        List<Transfer> early = new ArrayList<>();
        for (MachineBlock block : function.blocks) {
            int position = uses.start(block) + 1;
            for (Phi phi : block.phis) {
                if (cost[phi.result] > block.frequency && phi.location != Locations.NONE) {
                    moved[phi.result] = true;
                    early.add(spill(position, phi.result, phi.location));
                }
            }
            for (MachineInstruction instruction : block.instructions) {
                position++;
                for (int i = 0; i < instruction.results.length; i++) {
                    if (cost[instruction.results[i]] > block.frequency) {
                        moved[instruction.results[i]] = true;
                        early.add(spill(position, instruction.results[i], instruction.resultLocations[i]));
                    }
                }
            }
        }
        if (!early.isEmpty()) {
            for (Transfer transfer : transfers.inOrder()) {
                transfer.copies().removeIf(copy -> copy.isSpill() && moved[copy.source()]);
            }
            transfers.addFirst(early);
        }
    }

    private static Transfer spill(int position, int value, int register) {
        return new Transfer(position, List.of(Copy.of(value, register, Copy.HOME)));
    }
}
