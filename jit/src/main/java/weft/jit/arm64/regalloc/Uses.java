package weft.jit.arm64.regalloc;

import java.util.Arrays;
import weft.jit.arm64.machine.IntList;
import weft.jit.arm64.machine.Loop;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Phi;

/**
 * Where each value is defined and used. Positions count through the ordered blocks: one for a block's phis, then one
 * for each instruction. A phi uses its input at the end of the predecessor. A constant counts as used only where it
 * has to be in a register of the allocator's choosing.
 */
final class Uses {
    /** What leaving a loop adds to a distance, so that any use inside the loop is nearer than any outside. */
    private static final int LOOP_EXIT = 1 << 20;

    static final int NEVER = 1 << 30;

    private final int[] starts;
    private final MachineBlock[] blockAt;
    private final int[] definitions;

    /** The uses of value v are {@code positions[first[v]]} up to {@code positions[first[v + 1]]}, ascending. */
    private final int[] first;

    private final int[] positions;

    Uses(MachineFunction function) {
        starts = new int[function.blocks.size() + 1];
        definitions = new int[function.valueLimit()];
        IntList found = new IntList();
        int position = 0;
        for (MachineBlock block : function.blocks) {
            starts[block.index] = position;
            position = scan(function, block, position, found) + 1;
        }
        starts[function.blocks.size()] = position;
        blockAt = new MachineBlock[position];
        for (MachineBlock block : function.blocks) {
            Arrays.fill(blockAt, start(block), end(block) + 1, block);
        }

        first = new int[function.valueLimit() + 1];
        positions = new int[found.size() / 2];
        for (int i = 0; i < found.size(); i += 2) {
            first[found.get(i)]++;
        }
        for (int value = 1; value < first.length; value++) {
            first[value] += first[value - 1];
        }
        for (int i = found.size() - 2; i >= 0; i -= 2) {
            positions[--first[found.get(i)]] = found.get(i + 1);
        }
    }

    /** Adds a value and a position to {@code found} for each use, and answers the block's last position. */
    private int scan(MachineFunction function, MachineBlock block, int start, IntList found) {
        int position = start;
        for (Phi phi : block.phis) {
            definitions[phi.result] = position;
        }
        for (MachineInstruction instruction : block.instructions) {
            position++;
            for (int operand : instruction.operands) {
                if (function.isVariable(operand) || !instruction.hasFixedOperands()) {
                    found.add(operand);
                    found.add(position);
                }
            }
            for (int result : instruction.results) {
                definitions[result] = position;
            }
        }
        for (MachineBlock successor : block.successors) {
            for (Phi phi : successor.phis) {
                int input = phi.inputs.get(block.inputIndex);
                if (function.isVariable(input)) {
                    found.add(input);
                    found.add(position);
                }
            }
        }
        return position;
    }

    int start(MachineBlock block) {
        return starts[block.index];
    }

    int end(MachineBlock block) {
        return starts[block.index + 1] - 1;
    }

    MachineBlock blockAt(int position) {
        return blockAt[position];
    }

    int definition(int value) {
        return definitions[value];
    }

    int count(int value) {
        return first[value + 1] - first[value];
    }

    int position(int value, int index) {
        return positions[first[value] + index];
    }

    /** The first use at or after {@code position}, or {@link #NEVER}. */
    int next(int value, int position) {
        int found = Arrays.binarySearch(positions, first[value], first[value + 1], position);
        int index = found >= 0 ? found : -found - 1;
        return index < first[value + 1] ? positions[index] : NEVER;
    }

    boolean isUsedIn(int value, Loop loop) {
        return next(value, start(loop.header)) <= end(loop.last);
    }

    /** Roughly how many instructions run from {@code position} until the value is used, going round loops. */
    int distance(int value, int position) {
        int next = next(value, position);
        int penalty = 0;
        for (Loop loop = blockAt[position].loop; loop != null && next > end(loop.last); loop = loop.parent) {
            int start = start(loop.header);
            int earliest = definitions[value] < start ? next(value, start) : NEVER;
            if (earliest < position) {
                return penalty + end(loop.last) - position + earliest - start;
            }
            penalty = Math.min(penalty + LOOP_EXIT, NEVER / 2);
        }
        return next == NEVER || (blockAt[next].cold && !blockAt[position].cold) ? NEVER : penalty + next - position;
    }
}
