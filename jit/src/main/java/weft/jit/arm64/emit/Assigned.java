package weft.jit.arm64.emit;

import weft.jit.arm64.isa.GprOrZr;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Transferred;
import weft.jit.arm64.isa.V;
import weft.jit.arm64.isa.X;
import weft.jit.arm64.isa.Zr;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Template;
import weft.jit.code.Relocation;

/** The locations that the allocator gave to one instruction, as registers of the instruction set. */
record Assigned(MachineInstruction instruction, Assembler out) implements Template.Registers {
    static GprOrZr general(int location) {
        return location == Locations.ZERO ? Zr.ZR : X.of(location);
    }

    static V vector(int location) {
        return V.of(location - Locations.FIRST_FLOAT);
    }

    static Transferred any(int location) {
        return Locations.isFloat(location) ? vector(location) : general(location);
    }

    @Override
    public X resultX(int result) {
        return X.of(instruction.resultLocations[result]);
    }

    @Override
    public V resultV(int result) {
        return vector(instruction.resultLocations[result]);
    }

    @Override
    public GprOrZr z(int operand) {
        return general(instruction.operandLocations[operand]);
    }

    @Override
    public X x(int operand) {
        return X.of(instruction.operandLocations[operand]);
    }

    @Override
    public V v(int operand) {
        return vector(instruction.operandLocations[operand]);
    }

    @Override
    public Transferred data() {
        int[] locations = instruction.results.length > 0 ? instruction.resultLocations : instruction.operandLocations;
        return any(locations[locations.length - 1]);
    }

    @Override
    public void first(Insn insn) {
        out.add(insn);
    }

    @Override
    public void addPageOffset(String symbol) {
        out.relocate(Relocation.Kind.PAGE_OFFSET, symbol, 0);
    }
}
