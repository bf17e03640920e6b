package weft.jit.opt.inline;

import java.util.List;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Function.Flag;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.opt.analysis.ColdPaths;
import weft.jit.opt.analysis.Costs;
import weft.jit.opt.analysis.Program;

/**
 * Inlines a small function that calls itself more than once into itself, a few levels deep, so that most of the
 * calls in its tree cost no frame. The deepest calls stay calls, so endless recursion still overflows the stack.
 */
public final class Recursion {
    private static final int LARGEST_BODY = 40;
    private static final int LARGEST_RESULT = 260;

    /** Counts and allocations grow several times over when they are expanded, and outweigh the calls anyway. */
    private static final int LARGEST_RESULT_WITH_OBJECTS = 80;

    private Recursion() {}

    public static boolean run(Function function, Program program) {
        List<Instruction> calls = SelfCalls.in(function);
        if (calls.size() < 2 || function.has(Flag.NOINLINE)) {
            return false;
        }
        ColdPaths.mark(function, program);
        int bodySize = Costs.sizeOf(function);
        if (bodySize > LARGEST_BODY || Inlining.dependsOnItsFrame(function) || function.mayHold(Op.FRAME_SLOT)) {
            return false;
        }
        // A call that starts after a redefinition must run the new body, and an inlined one cannot. So inlining is
        // allowed only if nobody could tell that those calls had not all started before the redefinition.
        if (function.has(Flag.PATCHABLE) && !SelfCalls.areIndependent(function, calls)) {
            return false;
        }
        Function body = Splice.copyOf(function);
        int size = bodySize;
        int limit = function.mayHoldHighLevelOperations() ? LARGEST_RESULT_WITH_OBJECTS : LARGEST_RESULT;
        while (!calls.isEmpty() && size + calls.size() * bodySize <= limit) {
            size += calls.size() * bodySize;
            for (Instruction call : calls.reversed()) {
                Splice.inline(call, body);
            }
            function.tidy();
            calls = SelfCalls.in(function);
        }
        if (size > bodySize && keepOnlyBaseCase(body)) {
            for (Instruction call : calls.reversed()) {
                Splice.inline(call, body);
            }
        }
        return size > bodySize;
    }

    /** If the body opens with a test for a case that only answers, makes it call itself in every other case. */
    private static boolean keepOnlyBaseCase(Function body) {
        Block entry = body.entry();
        if (entry.last().op() != Op.BRANCH || !onlyComputes(entry)) {
            return false;
        }
        int base = onlyAnswers(entry.successor(0)) ? 0 : 1;
        if (!onlyAnswers(entry.successor(base))) {
            return false;
        }
        Instruction[] arguments = new Instruction[body.parameterTypes().size()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = entry.insert(
                    0, body.create(Op.PARAMETER, body.parameterTypes().get(i)).setImmediate(i));
        }
        Block rest = body.addBlock();
        body.appendSelfCall(rest, arguments);
        entry.redirect(1 - base, rest);
        body.tidy();
        return true;
    }

    private static boolean onlyAnswers(Block block) {
        return block.last().op() == Op.RETURN && onlyComputes(block);
    }

    private static boolean onlyComputes(Block block) {
        for (Instruction it : block.instructions()) {
            if (it != block.last() && it.op().hasEffect()) {
                return false;
            }
        }
        return true;
    }
}
