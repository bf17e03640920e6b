package weft.jit.arm64.select;

import static weft.jit.arm64.machine.MachineInstruction.NO_VALUES;

import java.util.Arrays;
import weft.jit.arm64.isa.Access;
import weft.jit.arm64.isa.Aliases;
import weft.jit.arm64.isa.Memory;
import weft.jit.arm64.machine.Constant;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.Operation;
import weft.jit.arm64.machine.Operation.Effect;
import weft.jit.arm64.machine.Template;
import weft.jit.ir.Alias;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Width;

/** Loads and stores that order nothing, and their addressing modes. */
final class MemoryAccesses {
    /** Any access reaches this far from its base in either direction, whatever its alignment. */
    private static final int ALWAYS_IN_REACH = 255;

    private static final int SCALED_REACH = 4096;

    private final Selection selection;

    MemoryAccesses(Selection selection) {
        this.selection = selection;
    }

    void select(Instruction instruction) {
        Access access = access(instruction);
        Instruction base = instruction.operand(0);
        long offset = instruction.immediate();
        if (base.op() == Op.ADD
                && base.operand(1).isConstant()
                && reaches(access, offset + base.operand(1).immediate())) {
            offset += base.operand(1).immediate();
            base = base.operand(0);
        }
        Effect effect = effect(instruction);
        if (base.op() == Op.FRAME_SLOT
                && selection.machine.constant(selection.value(base)) instanceof Constant.Local local) {
            add(new Operation.Memory(access, local.offset() + offset, true, effect));
        } else if (base.op() == Op.ADDRESS && offset == 0) {
            String symbol = base.symbol();
            Template template = r -> {
                r.addPageOffset(symbol);
                return Aliases.access(access, r.data(), r.x(0), 0).orElseThrow();
            };
            add(new Operation.Compute(template, effect), selection.machine.address(new Constant.Page(symbol)));
        } else if (base.op() == Op.ADD && offset == 0) {
            indexed(access, effect, base.operand(0), base.operand(1));
        } else {
            add(new Operation.Memory(access, offset, false, effect), selection.value(base));
        }
    }

    private static boolean reaches(Access access, long offset) {
        return (offset >= -ALWAYS_IN_REACH && offset <= ALWAYS_IN_REACH)
                || (offset > 0 && offset % access.bytes() == 0 && offset / access.bytes() < SCALED_REACH);
    }

    private void indexed(Access access, Effect effect, Instruction a, Instruction b) {
        Instruction base = isScaled(a, access) ? b : a;
        Instruction index = base == a ? b : a;
        boolean scaled = isScaled(index, access);
        if (!scaled && Shifted.of(index, selection).shifts()) {
            // An addition can fold this shift and an addressing mode cannot, so the address is computed apart.
            Instruction sum = selection.current.operand(0);
            add(new Operation.Memory(access, selection.current.immediate(), false, effect), selection.value(sum));
            return;
        }
        Memory.Scaling scaling = scaled ? Memory.Scaling.ELEMENTS : Memory.Scaling.BYTES;
        Template template = r -> new Memory.Indexed(access, r.data(), r.x(0), r.z(1), Memory.IndexExtend.LSL, scaling);
        add(
                new Operation.Compute(template, effect),
                selection.value(base),
                selection.value(scaled ? index.operand(0) : index));
    }

    private static boolean isScaled(Instruction index, Access access) {
        return index.op() == Op.SHL && access.scale() > 0 && index.operand(1).isConstant(access.scale());
    }

    /** Adds the current load or store, given the operands of its address. */
    private void add(Operation operation, int... address) {
        Instruction instruction = selection.current;
        if (!isStore(instruction)) {
            selection.add(operation, new int[] {selection.value(instruction)}, address);
            return;
        }
        Instruction stored = instruction.operand(1);
        boolean isExtension = stored.op() == Op.SIGN_EXTEND || stored.op() == Op.ZERO_EXTEND;
        if (isExtension
                && stored.immediate() >= (long) instruction.access().width().bytes() * Byte.SIZE) {
            stored = stored.operand(0);
        }
        int[] operands = Arrays.copyOf(address, address.length + 1);
        operands[address.length] = stored.isConstant(0) ? Locations.ZERO : selection.value(stored);
        selection.add(operation, NO_VALUES, operands);
    }

    private static boolean isStore(Instruction instruction) {
        return instruction.op() == Op.STORE || instruction.op() == Op.ATOMIC_STORE;
    }

    private static Effect effect(Instruction instruction) {
        if (instruction.op() != Op.LOAD) {
            return Effect.WRITES;
        }
        return instruction.access().alias().kind() == Alias.Kind.IMMUTABLE ? Effect.READS_CONSTANT : Effect.READS;
    }

    private static Access access(Instruction instruction) {
        Width width = instruction.access().width();
        if (isStore(instruction)) {
            Instruction stored = instruction.operand(1);
            return switch (width.bytes()) {
                case 1 -> Access.STRB;
                case 2 -> Access.STRH;
                case 4 -> Access.STR_W;
                default -> Selection.isFloat(stored) && !stored.isConstant(0) ? Access.STR_D : Access.STR_X;
            };
        }
        return switch (width.bytes()) {
            case 1 -> width.signed() ? Access.LDRSB_X : Access.LDRB;
            case 2 -> width.signed() ? Access.LDRSH_X : Access.LDRH;
            case 4 -> width.signed() ? Access.LDRSW_X : Access.LDR_W;
            default -> Selection.isFloat(instruction) ? Access.LDR_D : Access.LDR_X;
        };
    }
}
