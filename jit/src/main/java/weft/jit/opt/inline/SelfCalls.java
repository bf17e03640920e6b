package weft.jit.opt.inline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;

/** The calls that a function makes of itself. */
final class SelfCalls {
    private SelfCalls() {}

    static List<Instruction> in(Function function) {
        List<Instruction> calls = new ArrayList<>();
        for (Instruction call : function.find(Op.CALL)) {
            if (call.symbol().equals(function.symbol())) {
                calls.add(call);
            }
        }
        return calls;
    }

    /**
     * Whether no program could tell the order in which the calls start. That is so if the function has no loop, does
     * nothing else but compute and panic, and no call's result decides another's arguments or whether it is made.
     */
    static boolean areIndependent(Function function, List<Instruction> calls) {
        if (!function.loops().isEmpty()) {
            return false;
        }
        Set<Instruction> results = dependents(function, calls);
        Set<Block> beforeACall = leadingTo(function, calls);
        for (Block block : function.blocks()) {
            for (Instruction it : block.instructions()) {
                boolean isCall = calls.contains(it);
                boolean decides =
                        isCall || ((it.op() == Op.BRANCH || it.op() == Op.SWITCH) && beforeACall.contains(block));
                boolean acts = it.op().hasEffect() && !isCall && !it.op().isTerminator();
                if ((decides && usesAny(it, results)) || (acts && !endsInPanic(block))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean endsInPanic(Block block) {
        return block.last().op() == Op.UNREACHABLE;
    }

    /** With no loop, every edge leads to a later block, so one pass serves here and in {@link #leadingTo}. */
    private static Set<Instruction> dependents(Function function, List<Instruction> sources) {
        Set<Instruction> found = new HashSet<>(sources);
        for (Block block : function.blocks()) {
            for (List<Instruction> part : List.of(block.phis(), block.instructions())) {
                for (Instruction it : part) {
                    if (usesAny(it, found)) {
                        found.add(it);
                    }
                }
            }
        }
        return found;
    }

    private static Set<Block> leadingTo(Function function, List<Instruction> calls) {
        Set<Block> found = new HashSet<>();
        calls.forEach(call -> found.addAll(call.block().predecessors()));
        for (Block block : function.blocks().reversed()) {
            if (found.contains(block)) {
                found.addAll(block.predecessors());
            }
        }
        return found;
    }

    private static boolean usesAny(Instruction it, Set<Instruction> values) {
        return Arrays.stream(it.operands()).anyMatch(values::contains);
    }
}
