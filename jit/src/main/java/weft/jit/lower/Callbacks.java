package weft.jit.lower;

import java.util.ArrayList;
import java.util.List;
import weft.jit.abi.RuntimeFunction;
import weft.jit.arm64.isa.Alu;
import weft.jit.arm64.isa.Branch;
import weft.jit.arm64.isa.Imm;
import weft.jit.arm64.isa.Insn;
import weft.jit.arm64.isa.Width;
import weft.jit.arm64.isa.X;
import weft.jit.arm64.machine.Convention;
import weft.jit.ir.Builder;
import weft.jit.ir.Detail;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.ValueType;
import weft.jit.lower.emit.CallEmitter;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.symbols.Entity;
import weft.jit.lower.symbols.SymbolTable;
import weft.jit.source.CompileError;
import weft.jit.tree.Program;
import weft.jit.types.FunctionType;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * Makes what C calls when it is given {@code &f}. A thunk passes control to the runtime, which sets the context
 * register up and then calls an adapter, which calls {@code f}.
 */
final class Callbacks {
    private Callbacks() {}

    /** Jumps to the runtime with x16 leading to the adapter, and the bytes of stack arguments in x17. */
    static Function thunk(Program program, SymbolTable symbols, Entity.Thunk thunk) {
        Imm.U16 stackBytes = new Imm.U16(stackBytes(thunk.routine()));
        int jump = new Branch.Jump(Branch.JumpOp.B, new Imm.Offset26(0)).encode();
        List<Detail.Word> words = List.of(
                new Detail.Word(
                        new Alu.MoveWide(Alu.MoveOp.MOVZ, Width.W64, X.X17, stackBytes, new Imm.U2(0)).encode(), null),
                new Detail.Word(
                        new Alu.Address(Alu.AddressOp.ADR, X.X16, new Imm.Offset21(2 * Insn.BYTES)).encode(), null),
                new Detail.Word(jump, symbols.code(program.routine(RuntimeFunction.CALLBACK_ENTRY))),
                new Detail.Word(jump, symbols.mention(new Entity.Adapter(thunk.routine()))));
        Function function = new Function(thunk.symbol(), List.of(), ValueType.VOID);
        function.flags().addAll(List.of(Function.Flag.NAKED, Function.Flag.UNCHECKED, Function.Flag.NOINLINE));
        Builder code = new Builder(function);
        code.emit(ValueType.VOID, words);
        code.unreachable();
        return code.finish();
    }

    /** C leaves the upper bits of narrow arguments undefined. */
    static Function adapter(SymbolTable symbols, Entity.Adapter adapter) {
        Routine routine = adapter.routine();
        Type answered = routine.type().result();
        if (Scalars.isCompound(answered)) {
            throw new CompileError(
                    routine.span(), "C cannot call a function that answers " + Scalars.describe(answered));
        }
        List<ValueType> result = Scalars.resultTypes(routine.type().result());
        Builder code = new Builder(new Function(adapter.symbol(), Scalars.parameterTypes(routine), result));
        List<Instruction> arguments = new ArrayList<>();
        for (FunctionType.Parameter parameter : routine.type().parameters()) {
            if (parameter.ref() && parameter.type().holdsReferences()) {
                throw new CompileError(routine.span(), "C cannot call a function that takes a ref " + parameter.type());
            }
            if (!parameter.ref() && Scalars.isCompound(parameter.type())) {
                throw new CompileError(
                        routine.span(),
                        "C cannot call a function that takes " + Scalars.describe(parameter.type()),
                        "take it by ref");
            }
            Instruction word = code.parameter(arguments.size());
            arguments.add(parameter.ref() ? word : CallEmitter.fromForeign(code, word, parameter.type()));
        }
        code.returnValues(code.call(symbols.code(routine), result, arguments.toArray(new Instruction[0])));
        return code.finish();
    }

    private static int stackBytes(Routine routine) {
        Convention convention = new Convention();
        for (ValueType word : Scalars.parameterTypes(routine)) {
            convention.next(word == ValueType.F64);
        }
        return convention.stackWords() * Type.WORD;
    }
}
