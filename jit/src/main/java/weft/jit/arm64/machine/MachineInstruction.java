package weft.jit.arm64.machine;

import java.util.Arrays;
import weft.jit.ir.Position;

/**
 * An operation, the values that it reads and defines, and their locations. A result may be given the register of an
 * operand, so any operation but a kernel reads all its operands before it writes a result.
 */
public final class MachineInstruction {
    public static final int[] NO_VALUES = {};

    public final Operation operation;
    public final int[] results;
    public final int[] operands;

    /** Chosen by the allocator, except for a {@link Operation.Receive}. */
    public final int[] resultLocations;

    /** Chosen by the allocator, except for a {@link Operation.Call} or a {@link Operation.Return}. */
    public final int[] operandLocations;

    public final Position position;

    public MachineInstruction(Operation operation, int[] results, int[] operands, Position position) {
        this.operation = operation;
        this.results = results;
        this.operands = operands;
        this.resultLocations = unassigned(results.length);
        this.operandLocations = unassigned(operands.length);
        this.position = position;
    }

    /** An instruction that names no values. */
    public MachineInstruction(Operation operation, Position position) {
        this(operation, NO_VALUES, NO_VALUES, position);
    }

    private static int[] unassigned(int count) {
        int[] locations = count == 0 ? NO_VALUES : new int[count];
        Arrays.fill(locations, Locations.NONE);
        return locations;
    }

    public boolean isCall() {
        return operation instanceof Operation.Call;
    }

    public Operation.Effect effect() {
        if (operation instanceof Operation.Compute compute) {
            return compute.effect();
        }
        if (operation instanceof Operation.Memory memory) {
            return memory.effect();
        }
        return isCall() || operation instanceof Operation.Kernel ? Operation.Effect.WRITES : Operation.Effect.NONE;
    }

    /** Whether the calling convention says where its operands go. */
    public boolean hasFixedOperands() {
        return isCall() || operation instanceof Operation.Return;
    }
}
