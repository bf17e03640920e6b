package weft.jit.arm64.select;

import static weft.jit.arm64.machine.MachineInstruction.NO_VALUES;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weft.jit.arm64.isa.Access;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Operation;
import weft.jit.arm64.machine.Operation.Effect;

/**
 * Joins two accesses to adjacent words into one. A load moves up to its partner, past anything that does not write; a
 * store moves down to its partner, past anything that leaves memory alone.
 */
final class Pairing {
    private static final int WINDOW = 8;

    /** What {@code ldp} and {@code stp} of words can add to their base. */
    private static final int REACH = 504;

    private Pairing() {}

    static void apply(MachineBlock block) {
        List<MachineInstruction> out = new ArrayList<>(block.instructions.size());
        for (MachineInstruction instruction : block.instructions) {
            if (!(instruction.operation instanceof Operation.Memory memory && pair(instruction, memory, out))) {
                out.add(instruction);
            }
        }
        block.instructions = out;
    }

    private static boolean pair(MachineInstruction later, Operation.Memory access, List<MachineInstruction> out) {
        boolean load = access.access().isLoad();
        if (!isPairable(later, access)) {
            return false;
        }
        for (int i = out.size() - 1; i >= Math.max(0, out.size() - WINDOW); i--) {
            MachineInstruction earlier = out.get(i);
            if (earlier.operation instanceof Operation.Memory other && areAdjacent(earlier, other, later, access)) {
                MachineInstruction pair = other.offset() < access.offset()
                        ? join(earlier, other, later, load ? earlier : later)
                        : join(later, access, earlier, load ? earlier : later);
                if (load) {
                    out.set(i, pair);
                } else {
                    out.remove(i);
                    out.add(pair);
                }
                return true;
            }
            Effect harmless = load ? Effect.READS : Effect.FLAGS;
            if (earlier.effect().exceeds(harmless) && !isElsewhere(earlier, later, access)) {
                return false;
            }
        }
        return false;
    }

    /** Whether {@code between} is a plain access to other words of the same object, clear of both possible partners. */
    private static boolean isElsewhere(MachineInstruction between, MachineInstruction later, Operation.Memory access) {
        if (!(between.operation instanceof Operation.Memory other) || !haveOneBase(between, other, later, access)) {
            return false;
        }
        long end =
                other.offset() + (long) moved(between, other) * other.access().bytes();
        long margin = access.access().isLoad() ? 0 : Long.BYTES;
        return end <= access.offset() - margin || other.offset() >= access.offset() + Long.BYTES + margin;
    }

    private static boolean haveOneBase(
            MachineInstruction a, Operation.Memory first, MachineInstruction b, Operation.Memory second) {
        return first.local() == second.local() && (first.local() || a.operands[0] == b.operands[0]);
    }

    private static int moved(MachineInstruction instruction, Operation.Memory memory) {
        return memory.access().isLoad()
                ? instruction.results.length
                : instruction.operands.length - (memory.local() ? 0 : 1);
    }

    private static boolean isPairable(MachineInstruction instruction, Operation.Memory memory) {
        Access access = memory.access();

        boolean isAtomicLoad = access.isLoad() && memory.effect() == Effect.WRITES;
        return moved(instruction, memory) == 1
                && !isAtomicLoad
                && access.bytes() == Long.BYTES
                && memory.offset() % Long.BYTES == 0
                && Math.abs(memory.offset()) <= REACH;
    }

    private static boolean areAdjacent(
            MachineInstruction a, Operation.Memory first, MachineInstruction b, Operation.Memory second) {
        return isPairable(a, first)
                && first.access() == second.access()
                && haveOneBase(a, first, b, second)
                && Math.abs(first.offset() - second.offset()) == Long.BYTES;
    }

    private static MachineInstruction join(
            MachineInstruction low, Operation.Memory access, MachineInstruction high, MachineInstruction place) {
        Effect effect = low.effect().exceeds(high.effect()) ? low.effect() : high.effect();
        Operation both = new Operation.Memory(access.access(), access.offset(), access.local(), effect);
        if (access.access().isLoad()) {
            return new MachineInstruction(
                    both, new int[] {low.results[0], high.results[0]}, low.operands, place.position);
        }
        int[] operands = Arrays.copyOf(low.operands, low.operands.length + 1);
        operands[low.operands.length] = high.operands[high.operands.length - 1];
        return new MachineInstruction(both, NO_VALUES, operands, place.position);
    }
}
