package weft.jit.opt;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import weft.jit.ir.Arithmetic;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/** Runs a function of pure operations, word accesses and checks, to compare it with another. */
final class Interpreter {
    /** All that a run lets be seen. */
    record Outcome(long result, Map<Long, Long> memory) {}

    private final Function function;
    private final long[] values;
    private final Map<Long, Long> memory = new HashMap<>();
    private int storesSinceCheck;
    private int mostStoresBetweenChecks;

    Interpreter(Function function) {
        this.function = function;
        values = new long[function.instructionLimit()];
    }

    int mostStoresBetweenChecks() {
        return mostStoresBetweenChecks;
    }

    Outcome run(long... arguments) {
        Block block = function.entry();
        while (true) {
            for (Instruction it : block.instructions()) {
                values[it.id()] = execute(it, arguments);
            }
            Instruction last = block.last();
            if (last.op() == Op.RETURN) {
                return new Outcome(operand(last, 0), memory);
            }
            Block next = block.successor(
                    switch (last.op()) {
                        case BRANCH -> operand(last, 0) == 0 ? 1 : 0;
                        case SWITCH -> last.cases().edgeFor(operand(last, 0));
                        default -> 0;
                    });
            int edge = next.predecessors().indexOf(block);
            long[] incoming = new long[next.phis().size()];
            Arrays.setAll(incoming, i -> operand(next.phis().get(i), edge));
            for (int i = 0; i < incoming.length; i++) {
                values[next.phis().get(i).id()] = incoming[i];
            }
            block = next;
        }
    }

    private long execute(Instruction it, long[] arguments) {
        if (it.op() == Op.STORE) {
            memory.put(operand(it, 0) + it.immediate(), operand(it, 1));
            mostStoresBetweenChecks = Math.max(mostStoresBetweenChecks, ++storesSinceCheck);
        } else if (it.op() == Op.CHECK) {
            storesSinceCheck = 0;
        }
        return switch (it.op()) {
            case PARAMETER -> arguments[(int) it.immediate()];
            case LOAD -> memory.getOrDefault(operand(it, 0) + it.immediate(), 0L);
            case STORE, CHECK, JUMP, BRANCH, SWITCH, RETURN -> 0;
            default -> Arithmetic.evaluate(it.op(), it.immediate(), operand(it, 0), operand(it, 1), operand(it, 2));
        };
    }

    private long operand(Instruction user, int index) {
        if (index >= user.operandCount()) {
            return 0;
        }
        Instruction value = user.operand(index);
        return value.isConstant() ? value.immediate() : values[value.id()];
    }
}
