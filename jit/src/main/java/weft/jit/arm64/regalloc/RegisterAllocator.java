package weft.jit.arm64.regalloc;

import java.util.ArrayList;
import java.util.List;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;

/**
 * A linear scan that splits a value's lifetime wherever its register is wanted, and gives it a second chance at its
 * next use.
 *
 * <p>Hot blocks are scanned before any cold one, so what a cold path does to the registers cannot affect them: it
 * saves what its calls would clobber, and puts everything back on the edge by which it rejoins.
 */
public final class RegisterAllocator {
    private RegisterAllocator() {}

    public static void allocate(MachineFunction function) {
        Uses uses = new Uses(function);
        Liveness liveness = new Liveness(function, uses);
        Pressure pressure = new Pressure(function, liveness);
        Preferences preferences = new Preferences(function, uses, pressure);
        Transfers transfers = new LinearScan(function, uses, liveness, pressure, preferences).run();
        SpillPlacement.improve(function, uses, transfers);
        int[] homes = SlotAssignment.assign(function, uses, liveness, preferences, transfers);
        insertMoves(function, transfers, new MoveSequence(homes));
    }

    private static void insertMoves(MachineFunction function, Transfers transfers, MoveSequence sequence) {
        int next = 0;
        List<Transfer> all = transfers.inOrder();
        int position = 0;
        for (MachineBlock block : function.blocks) {
            List<MachineInstruction> rewritten = new ArrayList<>(block.instructions.size() + 2);
            position++;
            for (MachineInstruction instruction : block.instructions) {
                for (; next < all.size() && all.get(next).position() == position; next++) {
                    sequence.append(all.get(next).copies(), instruction.position, rewritten);
                }
                rewritten.add(instruction);
                position++;
            }
            block.instructions = rewritten;
        }
    }
}
