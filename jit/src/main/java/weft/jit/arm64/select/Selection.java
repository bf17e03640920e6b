package weft.jit.arm64.select;

import static weft.jit.arm64.isa.Width.W64;

import org.jspecify.annotations.Nullable;
import weft.jit.arm64.isa.Aliases;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.machine.Constant;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.MachineBlock;
import weft.jit.arm64.machine.MachineFunction;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Operation;
import weft.jit.arm64.machine.Operation.Effect;
import weft.jit.arm64.machine.Template;
import weft.jit.ir.Alias;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;

/** The machine function being built, and the value that stands for each instruction of the IR. */
final class Selection {
    private static final int LARGEST_ADDEND = 1 << 20;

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
                case ADDRESS -> machine.address(new Constant.Address(instruction.symbol(), 0));
                case CONTEXT -> Locations.CONTEXT;
                case FRAME_SLOT -> machine.address(new Constant.Local(reserveLocal(instruction.immediate())));
                default -> {
                    Constant known = asConstant(instruction);
                    yield known == null ? machine.newValue(isFloat(instruction)) : machine.address(known);
                }
            };
        }
        return values[instruction.id()];
    }

    /**
     * The value as a constant, if the linker or the frame's layout fixes it. It is then rematerialised, not kept live.
     */
    private @Nullable Constant asConstant(Instruction instruction) {
        if (instruction.op() == Op.ADD && instruction.operand(1).isConstant()) {
            Instruction base = instruction.operand(0);
            long offset = instruction.operand(1).immediate();
            if (offset < 0 || offset > LARGEST_ADDEND) {
                return null;
            }
            if (base.op() == Op.FRAME_SLOT && machine.constant(value(base)) instanceof Constant.Local local) {
                return new Constant.Local(local.offset() + (int) offset);
            }
            return base.op() == Op.ADDRESS ? new Constant.Address(base.symbol(), offset) : null;
        }
        boolean readsFixedWord = instruction.op() == Op.LOAD
                && instruction.operand(0).op() == Op.ADDRESS
                && instruction.immediate() == 0
                && instruction.access().width() == Width.I64
                && instruction.access().alias().kind() == Alias.Kind.IMMUTABLE;
        return readsFixedWord ? new Constant.Contents(instruction.operand(0).symbol()) : null;
    }

    /** Whether {@code instruction} needs no code where it stands. */
    boolean isRematerialised(Instruction instruction) {
        return instruction.type() != ValueType.VOID && !machine.isVariable(value(instruction));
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

    boolean isUsedOnce(Instruction instruction) {
        return useCounts[instruction.id()] == 1;
    }

    /** Whether {@code operand} is an {@code op} in this block, so that redoing it here does not move it into a loop. */
    boolean isNearby(Instruction operand, Op op) {
        return operand.op() == op && operand.block() == current.block();
    }

    /** Whether {@code operand} is an {@code op} that goes away if the current instruction does its work. */
    boolean canAbsorb(Instruction operand, Op op) {
        return isNearby(operand, op) && isUsedOnce(operand);
    }

    /** Computes the current instruction's value from registers alone. */
    void define(Template template, int... operands) {
        add(new Operation.Compute(template, Effect.NONE), new int[] {value(current)}, operands);
    }

    /** Computes the current instruction's value by way of the flags. */
    void defineWithFlags(Template template, int... operands) {
        add(new Operation.Compute(template, Effect.FLAGS), new int[] {value(current)}, operands);
    }

    /** Computes a step on the way to the current instruction's value. */
    int temporary(Template template, int... operands) {
        int result = machine.newValue(false);
        add(new Operation.Compute(template, Effect.NONE), new int[] {result}, operands);
        return result;
    }

    int sum(int a, int b) {
        return temporary(r -> Aliases.addSub(Alu.AddSubOp.ADD, W64, r.result(), r.z(0), r.z(1)), a, b);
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
