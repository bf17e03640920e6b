package weft.jit.arm64.select;

import weft.jit.arm64.machine.Constant;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Operation;
import weft.jit.arm64.machine.Operation.Effect;
import weft.jit.arm64.machine.Template;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;

/** The machine function being built, and the value that stands for each instruction of the IR. */
final class Selection {
    final MachineFunction machine = new MachineFunction();

    /** Where instructions are appended. */
    MachineBlock block = machine.addBlock(false);

    /** The instruction being translated. */
    Instruction current;

    private final int[] values;
    private final int[] useCounts;

    Selection(Function function) {
        values = new int[function.instructionLimit()];
        useCounts = function.useCounts();
        current = function.entry().last();
    }

    int value(Instruction instruction) {
        if (values[instruction.id()] == 0) {
            values[instruction.id()] = switch (instruction.op()) {
                case CONSTANT -> machine.bits(instruction.immediate(), isFloat(instruction));
                case ADDRESS -> machine.address(new Constant.Address(instruction.symbol()));
                case CONTEXT -> Locations.CONTEXT;
                case FRAME_SLOT -> machine.address(new Constant.Local(reserveLocal(instruction.immediate())));
                default -> machine.newValue(isFloat(instruction));
            };
        }
        return values[instruction.id()];
    }

    private int reserveLocal(long bytes) {
        int offset = machine.localBytes;
        machine.localBytes = Math.toIntExact((offset + bytes + Long.BYTES - 1) & -Long.BYTES);
        return offset;
    }

    /** The value for a field that accepts the zero register. */
    int valueOrZero(Instruction instruction) {
        return instruction.isConstant(0) && !isFloat(instruction) ? Locations.ZERO : value(instruction);
    }

    static boolean isFloat(Instruction instruction) {
        return instruction.type() == ValueType.F64;
    }

    boolean isUsed(Instruction instruction) {
        return useCounts[instruction.id()] > 0;
    }

    /** Whether {@code operand} is an {@code op} in this block, so that redoing it here does not move it into a loop. */
    boolean isNearby(Instruction operand, Op op) {
        return operand.op() == op && operand.block() == current.block();
    }

    /** Whether {@code operand} is an {@code op} that goes away if the current instruction does its work. */
    boolean canAbsorb(Instruction operand, Op op) {
        return isNearby(operand, op) && useCounts[operand.id()] == 1;
    }

    /** Computes the current instruction's value from registers alone. */
    void define(Template template, int... operands) {
        add(new Operation.Compute(template, Effect.NONE), new int[] {value(current)}, operands);
    }

    /** Computes a step on the way to the current instruction's value. */
    int temporary(Template template, int... operands) {
        int result = machine.newValue(false);
        add(new Operation.Compute(template, Effect.NONE), new int[] {result}, operands);
        return result;
    }

    /** Adds something that defines no value. */
    void perform(Effect effect, Template template, int... operands) {
        add(new Operation.Compute(template, effect), MachineInstruction.NO_VALUES, operands);
    }

    MachineInstruction add(Operation operation, int[] results, int... operands) {
        MachineInstruction instruction = new MachineInstruction(operation, results, operands, current.position());
        block.instructions.add(instruction);
        return instruction;
    }

    void end(Operation operation, int... operands) {
        add(operation, MachineInstruction.NO_VALUES, operands);
    }
}
