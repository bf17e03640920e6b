package weft.jit.arm64.machine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves arithmetic closer to its uses. What only cold blocks use is repeated in each of them, and what one rarer block
 * uses moves there. The next value of a phi is computed after the last nearby read of the old one, so that the two can
 * share a register.
 */
public final class Sinking {
    /** With more cold users than this, the copies would cost more than one instruction on the hot path does. */
    private static final int MOST_COPIES = 3;

    private static final int WINDOW = 32;

    private final MachineFunction function;

    /** By value: the distinct blocks that use it, up to one more than could matter. */
    private final @Nullable MachineBlock[] users;

    private final int[] userCounts;
    private final boolean[] feedsPhi;

    private Sinking(MachineFunction function) {
        this.function = function;
        users = new MachineBlock[function.valueLimit() * MOST_COPIES];
        userCounts = new int[function.valueLimit()];
        feedsPhi = new boolean[function.valueLimit()];
    }

    /** The blocks must have been ordered. */
    public static void apply(MachineFunction function) {
        Sinking sinking = new Sinking(function);
        for (MachineBlock block : function.blocks) {
            sinking.notePhiInputs(block);
        }
        // Backwards, so that every use of a value has found its place before the definition is met.
        for (MachineBlock block : function.blocks.reversed()) {
            sinking.visit(block);
        }
    }

    private void notePhiInputs(MachineBlock block) {
        for (Phi phi : block.phis) {
            for (int i = 0; i < phi.inputs.size(); i++) {
                noteUse(phi.inputs.get(i), block.predecessors.get(i));
                feedsPhi[phi.inputs.get(i)] = true;
            }
        }
    }

    private void noteUse(int value, MachineBlock block) {
        int count = userCounts[value];
        for (int i = 0; i < Math.min(count, MOST_COPIES); i++) {
            if (users[value * MOST_COPIES + i] == block) {
                return;
            }
        }
        if (count < MOST_COPIES) {
            users[value * MOST_COPIES + count] = block;
        }
        userCounts[value]++;
    }

    private void visit(MachineBlock block) {
        for (int i = block.instructions.size() - 1; i >= 0; i--) {
            MachineInstruction instruction = block.instructions.get(i);
            List<MachineBlock> places = block.cold ? List.of() : placesFor(instruction, block);
            for (int operand : instruction.operands) {
                if (places.isEmpty()) {
                    noteUse(operand, block);
                }
                for (MachineBlock place : places) {
                    noteUse(operand, place);
                }
            }
            if (!places.isEmpty()) {
                block.instructions.remove(i);
                move(instruction, places);
            } else if (isMovable(instruction) && feedsPhi[instruction.results[0]] && variables(instruction) == 1) {
                delay(block.instructions, i);
            }
        }
    }

    private boolean isMovable(MachineInstruction instruction) {
        for (int operand : instruction.operands) {
            if (operand == Locations.CONTEXT) {
                return false;
            }
        }
        return instruction.operands.length > 0
                && instruction.operation instanceof Operation.Compute compute
                && compute.effect() == Operation.Effect.NONE;
    }

    private int variables(MachineInstruction instruction) {
        int count = 0;
        for (int operand : instruction.operands) {
            count += function.isVariable(operand) ? 1 : 0;
        }
        return count;
    }

    /** Where {@code instruction} had better be, or nothing if it should stay. */
    private List<MachineBlock> placesFor(MachineInstruction instruction, MachineBlock block) {
        int count = isMovable(instruction) ? userCounts[instruction.results[0]] : 0;
        if (count == 0 || count > MOST_COPIES) {
            return List.of();
        }
        List<MachineBlock> places = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            MachineBlock user = users[instruction.results[0] * MOST_COPIES + i];
            if (user == null || !isBetterPlace(user, block, count, variables(instruction))) {
                return List.of();
            }
            places.add(user);
        }
        return places;
    }

    /** Moving an instruction keeps its operands live for longer. With several of them, it moves only a short way. */
    private static boolean isBetterPlace(MachineBlock user, MachineBlock block, int userCount, int variables) {
        boolean rarer = userCount == 1 && user.loop == block.loop && user.frequency < 0.9 * block.frequency;
        return (user.cold || rarer)
                && (variables <= 1 || user.index - block.index <= 2 || block.successors.contains(user));
    }

    private void move(MachineInstruction instruction, List<MachineBlock> places) {
        int original = instruction.results[0];
        for (MachineBlock place : places) {
            int result = places.size() == 1 ? original : function.newValue(function.isFloat(original));
            if (result != original) {
                rename(place, original, result);
            }
            int[] operands = Arrays.copyOf(instruction.operands, instruction.operands.length);
            boolean receives = place.instructions.get(0).operation instanceof Operation.Receive;
            place.instructions.add(
                    receives ? 1 : 0,
                    new MachineInstruction(instruction.operation, new int[] {result}, operands, instruction.position));
        }
    }

    private static void rename(MachineBlock block, int from, int to) {
        for (MachineInstruction instruction : block.instructions) {
            for (int i = 0; i < instruction.operands.length; i++) {
                instruction.operands[i] = instruction.operands[i] == from ? to : instruction.operands[i];
            }
        }
        for (MachineBlock successor : block.successors) {
            for (Phi phi : successor.phis) {
                if (phi.inputs.get(block.inputIndex) == from) {
                    phi.inputs.set(block.inputIndex, to);
                }
            }
        }
    }

    /** Moves the instruction at {@code index} past the last nearby reader of its operand that comes before any use. */
    private static void delay(List<MachineInstruction> instructions, int index) {
        MachineInstruction moving = instructions.get(index);
        int place = index;
        int limit = Math.min(instructions.size() - 1, index + WINDOW);
        for (int i = index + 1;
                i < limit && !instructions.get(i).isCall() && !reads(instructions.get(i), moving.results[0]);
                i++) {
            if (reads(instructions.get(i), moving.operands[0])) {
                place = i;
            }
        }
        Collections.rotate(instructions.subList(index, place + 1), -1);
    }

    private static boolean reads(MachineInstruction instruction, int value) {
        for (int operand : instruction.operands) {
            if (operand == value) {
                return true;
            }
        }
        return false;
    }
}
