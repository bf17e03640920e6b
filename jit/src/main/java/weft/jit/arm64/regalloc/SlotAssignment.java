package weft.jit.arm64.regalloc;

import static weft.jit.arm64.machine.Locations.NONE;

import java.util.Arrays;
import java.util.BitSet;
import weft.jit.arm64.machine.IntList;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Phi;

/**
 * Gives each value that is ever in memory a slot for its whole life. Definitions are met in dominance order, so the
 * frame gets no more slots than there are such values live at once. A phi shares a slot with its inputs where it can.
 */
final class SlotAssignment {
    private final MachineFunction function;
    private final Liveness liveness;
    private final Preferences preferences;
    private final BitSet needsHome = new BitSet();
    private final int[] homes;
    private final BitSet taken = new BitSet();

    private SlotAssignment(MachineFunction function, Liveness liveness, Preferences preferences) {
        this.function = function;
        this.liveness = liveness;
        this.preferences = preferences;
        homes = new int[function.valueLimit()];
        Arrays.fill(homes, NONE);
    }

    /** Answers each value's home, as a location. */
    static int[] assign(
            MachineFunction function, Uses uses, Liveness liveness, Preferences preferences, Transfers transfers) {
        SlotAssignment assignment = new SlotAssignment(function, liveness, preferences);
        for (Transfer transfer : transfers.inOrder()) {
            for (Copy copy : transfer.copies()) {
                if (copy.to() == Copy.HOME) {
                    assignment.needsHome.set(copy.target());
                }
            }
        }
        BitSet defining = new BitSet();
        for (int value = assignment.needsHome.nextSetBit(0);
                value >= 0;
                value = assignment.needsHome.nextSetBit(value + 1)) {
            defining.set(uses.blockAt(uses.definition(value)).index);
        }
        for (MachineBlock block : function.blocks) {
            if (defining.get(block.index)) {
                assignment.scan(block, uses.start(block));
            }
        }
        return assignment.homes;
    }

    private void scan(MachineBlock block, int start) {
        liveness.focusOn(block);
        taken.clear();
        IntList live = liveness.liveIn(block);
        for (int i = 0; i < live.size(); i++) {
            if (homes[live.get(i)] != NONE) {
                taken.set(Locations.index(homes[live.get(i)]));
            }
        }
        for (Phi phi : block.phis) {
            for (int i = 0; i < phi.inputs.size(); i++) {
                share(phi.result, phi.inputs.get(i));
            }
        }
        for (Phi phi : block.phis) {
            define(phi.result);
            if (phi.location == NONE) {
                phi.location = homes[phi.result];
            }
        }
        int position = start;
        for (MachineInstruction instruction : block.instructions) {
            position++;
            for (int operand : instruction.operands) {
                if (homes[operand] != NONE && !liveness.isLiveAfter(operand, position)) {
                    taken.clear(Locations.index(homes[operand]));
                }
            }
            for (int result : instruction.results) {
                define(result);
            }
        }
    }

    private void define(int value) {
        if (preferences.becomes(value) != NONE) {
            share(value, preferences.becomes(value));
        }
        if (lacksSlot(value)) {
            assignSlot(value, taken.nextClearBit(0));
        }
    }

    private void share(int value, int related) {
        if (lacksSlot(value) && homes[related] != NONE && !taken.get(Locations.index(homes[related]))) {
            assignSlot(value, Locations.index(homes[related]));
        }
    }

    private boolean lacksSlot(int value) {
        return needsHome.get(value) && homes[value] == NONE;
    }

    private void assignSlot(int value, int slot) {
        homes[value] = Locations.slot(slot);
        taken.set(slot);
        function.slotCount = Math.max(function.slotCount, slot + 1);
    }
}
