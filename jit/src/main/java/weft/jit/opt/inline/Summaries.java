package weft.jit.opt.inline;

import java.util.EnumSet;
import java.util.Set;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Function.Flag;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;
import weft.jit.opt.analysis.ColdPaths;
import weft.jit.opt.analysis.Costs;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.analysis.Summary;
import weft.jit.opt.analysis.Values;

/** Works out the {@link Summary} of a function, once its early passes have run. */
public final class Summaries {
    private Summaries() {}

    /** Summarises an optimised function. If the summary has a body, it is this very object. */
    public static Summary of(Function function, Program program) {
        if (function.has(Flag.PATCHABLE) || function.has(Flag.NAKED)) {
            return Summary.declaredBy(function);
        }
        boolean returns = false;
        boolean allocatesResult = false;
        boolean neverNull = function.resultType() == ValueType.I64 || function.resultType() == ValueType.REF;
        // The check in a prologue can unwind.
        boolean unwinds = !function.has(Flag.UNCHECKED);
        for (Block block : function.blocks()) {
            for (Instruction instruction : block.instructions()) {
                Op op = instruction.op();
                unwinds |= op == Op.UNWIND || op == Op.EMIT || (op.mayUnwind() && !isContained(instruction, program));
                returns |= op == Op.RETURN;
                neverNull = neverNull && (op != Op.RETURN || Values.isNonZero(instruction.operand(0)));
                for (int i = 0; op == Op.RETURN && i < instruction.operandCount(); i++) {
                    allocatesResult |= isNew(instruction.operand(i), 3);
                }
            }
        }
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        flags.addAll(function.flags());
        if (!returns) {
            flags.add(Flag.NORETURN);
        }
        ColdPaths.mark(function, program);
        int size = Costs.sizeOf(function);
        return new Summary(
                flags,
                unwinds,
                size,
                allocatesResult,
                neverNull,
                Inlining.admits(function, size) ? () -> function : null);
    }

    private static boolean isContained(Instruction instruction, Program program) {
        return instruction.handler() != null
                || (instruction.op() == Op.CALL
                        && !program.summaryOf(instruction.symbol()).unwinds());
    }

    private static boolean isNew(Instruction value, int depth) {
        for (int i = 0; value.op() == Op.PHI && depth > 0 && i < value.operandCount(); i++) {
            if (isNew(value.operand(i), depth - 1)) {
                return true;
            }
        }
        return value.op() == Op.MAKE || value.op() == Op.NEW;
    }
}
