package weft.jit.arm64.select;

import static weft.jit.arm64.machine.MachineInstruction.NO_VALUES;

import java.util.List;
import weft.jit.arm64.isa.Access;
import weft.jit.arm64.machine.Convention;
import weft.jit.arm64.machine.IntList;
import weft.jit.arm64.machine.Locations;
import weft.jit.arm64.machine.MachineInstruction;
import weft.jit.arm64.machine.Operation;
import weft.jit.arm64.machine.Operation.Callee;
import weft.jit.arm64.machine.Operation.Effect;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;

/** Parameters, calls and returns: where the calling convention fixes the locations. */
final class Calls {
    private final Selection selection;

    Calls(Selection selection) {
        this.selection = selection;
    }

    void receiveParameters(Function function) {
        int[] places = placesOf(function.parameterTypes());
        IntList values = new IntList();
        IntList registers = new IntList();
        int stack = selection.machine.newValue(false);
        for (Instruction parameter : function.entry().instructions()) {
            if (parameter.op() != Op.PARAMETER || !selection.isUsed(parameter)) {
                continue;
            }
            int place = places[(int) parameter.immediate()];
            if (Locations.isRegister(place)) {
                values.add(selection.value(parameter));
                registers.add(place);
            } else {
                selection.machine.hasStackParameters = true;
                Access access = Selection.isFloat(parameter) ? Access.LDR_D : Access.LDR_X;
                Operation load = new Operation.Memory(
                        access, (long) Locations.index(place) * Long.BYTES, false, Effect.READS_CONSTANT);
                selection.block.instructions.add(new MachineInstruction(
                        load, new int[] {selection.value(parameter)}, new int[] {stack}, function.position()));
            }
        }
        if (selection.machine.hasStackParameters) {
            values.add(stack);
            registers.add(Locations.INDIRECT);
        }
        MachineInstruction receive =
                new MachineInstruction(Operation.RECEIVE, values.toArray(), NO_VALUES, function.position());
        System.arraycopy(registers.toArray(), 0, receive.resultLocations, 0, registers.size());
        selection.block.instructions.addFirst(receive);
    }

    void call(Instruction call) {
        boolean throughAddress = call.op() == Op.CALL_INDIRECT || call.op() == Op.CALL_FOREIGN;
        Convention convention = new Convention();
        int[] operands = new int[call.operandCount()];
        int[] places = new int[operands.length];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = selection.value(call.operand(i));
            places[i] =
                    throughAddress && i == 0 ? Locations.INDIRECT : convention.next(Selection.isFloat(call.operand(i)));
        }
        selection.machine.outgoingWords = Math.max(selection.machine.outgoingWords, convention.stackWords());
        Callee callee =
                switch (call.op()) {
                    case CALL -> new Callee.Direct(call.symbol());
                    case CALL_INDIRECT -> new Callee.Indirect();
                    case CALL_FOREIGN -> new Callee.Foreign(convention.stackWords());
                    default -> new Callee.Words(call.code());
                };
        MachineInstruction instruction =
                selection.add(new Operation.Call(callee, call.interruption()), NO_VALUES, operands);
        System.arraycopy(places, 0, instruction.operandLocations, 0, places.length);
    }

    /** Calls a function that takes and answers nothing, on behalf of the current instruction. */
    void callRuntime(String symbol) {
        selection.add(new Operation.Call(new Callee.Direct(symbol), selection.current.interruption()), NO_VALUES);
    }

    void receiveResults(Instruction call) {
        int[] places = placesOf(call.resultTypes());
        IntList values = new IntList();
        IntList registers = new IntList();
        for (Instruction result : call.results()) {
            if (selection.isUsed(result)) {
                values.add(selection.value(result));
                registers.add(places[call.indexOfResult(result)]);
            }
        }
        if (values.size() > 0) {
            MachineInstruction receive = selection.add(Operation.RECEIVE, values.toArray());
            System.arraycopy(registers.toArray(), 0, receive.resultLocations, 0, registers.size());
        }
    }

    void leave(Instruction[] results) {
        int[] values = new int[results.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = selection.value(results[i]);
        }
        MachineInstruction leave = selection.add(Operation.RETURN, NO_VALUES, values);
        Convention convention = new Convention();
        for (int i = 0; i < values.length; i++) {
            leave.operandLocations[i] = convention.next(Selection.isFloat(results[i]));
        }
    }

    private static int[] placesOf(List<ValueType> types) {
        Convention convention = new Convention();
        int[] places = new int[types.size()];
        for (int i = 0; i < places.length; i++) {
            places[i] = convention.next(types.get(i) == ValueType.F64);
        }
        return places;
    }
}
