package weft.jit.pipeline;

import java.util.ArrayList;
import java.util.List;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Block;
import weft.jit.ir.Detail;
import weft.jit.ir.Function;
import weft.jit.ir.Function.Flag;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/** The symbols that a function's instructions name, in order and perhaps repeated. */
final class References {
    private References() {}

    /** The targets of its direct calls. */
    static List<String> called(Function function) {
        List<String> symbols = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction instruction : block.instructions()) {
                if (instruction.op() == Op.CALL) {
                    symbols.add(instruction.symbol());
                }
            }
        }
        return symbols;
    }

    /** Every function that its machine code will call on its own stack, apart from the prologue's. */
    static List<String> calledByCode(Function function) {
        List<String> symbols = called(function);
        for (Block block : function.blocks()) {
            for (Instruction instruction : block.instructions()) {
                switch (instruction.op()) {
                    case CHECK -> symbols.add(RuntimeFunction.POLL.symbol());
                    case UNWIND -> symbols.add(RuntimeFunction.RESUME.symbol());
                    case CALL_FOREIGN -> symbols.add(RuntimeFunction.CALL_FOREIGN.symbol());
                    case EMIT -> addTargets(instruction.code(), symbols);
                    default -> {}
                }
            }
        }
        return function.has(Flag.NAKED) ? List.of() : symbols;
    }

    private static void addTargets(Detail.Code code, List<String> symbols) {
        for (Detail.Word word : code.words()) {
            if (word.symbol() != null) {
                symbols.add(word.symbol());
            }
        }
    }

    /** Every symbol that a copy of its body would name. */
    static List<String> named(Function function) {
        List<String> symbols = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (List<Instruction> part : List.of(block.phis(), block.instructions())) {
                for (Instruction instruction : part) {
                    addSymbol(instruction, symbols);
                    for (int i = 0; i < instruction.operandCount(); i++) {
                        if (instruction.operand(i).op() == Op.ADDRESS) {
                            addSymbol(instruction.operand(i), symbols);
                        }
                    }
                }
            }
        }
        return symbols;
    }

    private static void addSymbol(Instruction instruction, List<String> symbols) {
        if (instruction.hasSymbol()) {
            symbols.add(instruction.symbol());
        }
    }
}
