package weft.jit.opt.inline;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Function.Flag;
import weft.jit.ir.Instruction;
import weft.jit.ir.Loops;
import weft.jit.ir.Op;
import weft.jit.ir.Position;
import weft.jit.ir.ValueType;
import weft.jit.opt.analysis.ColdPaths;
import weft.jit.opt.analysis.Program;
import weft.jit.opt.analysis.Summary;
import weft.jit.opt.simplify.Simplification;

/** Chooses the calls to inline. Callees are optimised first, so their own calls have been decided already. */
public final class Inlining {
    /** The largest callee that is inlined on a cold path, where it must be about as small as the call. */
    private static final int TINY = 5;

    private static final int ORDINARY = 30;
    private static final int IN_LOOP = 100;

    /** For a callee that takes a closure or answers a new object: inlining it is likely to remove an allocation. */
    private static final int REMOVES_OBJECT = 160;

    /** Past this many instructions a function takes in only tiny callees, which bounds the time to compile it. */
    private static final int CALLER_LIMIT = 2500;

    /** Inlining can reveal the target of an indirect call, which the next round may inline in turn. */
    private static final int ROUNDS = 4;

    /** A position lists every call that it was inlined at, so a chain of tiny functions must be cut somewhere. */
    private static final int DEEPEST = 24;

    private Inlining() {}

    /** Inlines the functions that ask for it. Some depend on it, so this runs even without the optimiser. */
    public static boolean marked(Function function, Program program) {
        List<Instruction> chosen = new ArrayList<>();
        for (Instruction call : function.find(Op.CALL)) {
            Summary callee = program.summaryOf(call.symbol());
            if (callee.has(Flag.INLINE)
                    && callee.body() != null
                    && fits(call, callee.body().get())) {
                chosen.add(call);
            }
        }
        return inlineAll(chosen, program);
    }

    public static boolean run(Function function, Program program) {
        boolean changed = false;
        for (int round = 0; round < ROUNDS && inlineAll(choose(function, program), program); round++) {
            changed = true;
            function.tidy();
            if (!function.mayHold(Op.CALL_INDIRECT)) {
                break;
            }
            Simplification.run(function, program);
        }
        return changed;
    }

    /** Inlines calls that are in their function's order, and whose callees have bodies. */
    public static boolean inlineAll(List<Instruction> calls, Program program) {
        for (Instruction call : calls.reversed()) {
            Splice.inline(
                    call,
                    Objects.requireNonNull(program.summaryOf(call.symbol()).body())
                            .get());
        }
        return !calls.isEmpty();
    }

    private static List<Instruction> choose(Function function, Program program) {
        List<Instruction> calls = function.find(Op.CALL);
        if (calls.isEmpty()) {
            return calls;
        }
        ColdPaths.mark(function, program);
        Loops loops = function.loops();
        boolean[] accepted = new boolean[calls.size()];
        int budget = CALLER_LIMIT - function.instructionLimit();
        // The calls in loops are considered first, so that they get the budget if it is short.
        for (int sweep = 0; sweep < 2; sweep++) {
            for (int i = 0; i < accepted.length; i++) {
                Instruction call = calls.get(i);
                boolean inLoop = loops.of(call.block()) != null;
                if (inLoop == (sweep == 0)) {
                    Summary callee = program.summaryOf(call.symbol());
                    accepted[i] = isWorthwhile(call, callee, inLoop, budget);
                    budget -= accepted[i] ? callee.size() : 0;
                }
            }
        }
        List<Instruction> chosen = new ArrayList<>();
        for (int i = 0; i < accepted.length; i++) {
            if (accepted[i]) {
                chosen.add(calls.get(i));
            }
        }
        return chosen;
    }

    private static boolean isWorthwhile(Instruction call, Summary callee, boolean inLoop, int budget) {
        Supplier<Function> body = callee.body();
        if (body == null || callee.has(Flag.INLINE)) {
            return body != null && fits(call, body.get());
        }
        int limit = inLoop ? IN_LOOP : ORDINARY;
        if (call.block().isCold()
                || (!inLoop && call.block().function().has(Flag.RUNS_ONCE))
                || budget < callee.size()) {
            limit = TINY;
        } else if (callee.allocatesResult() || passesClosure(call)) {
            limit = inLoop || !callee.allocatesResult() ? REMOVES_OBJECT : 2 * ORDINARY;
        }
        if (callee.size() > limit || !fits(call, body.get())) {
            return false;
        }
        // Inlining a checked callee into unchecked code would lose the stack check in its prologue.
        return !call.block().function().has(Flag.UNCHECKED) || callee.has(Flag.UNCHECKED);
    }

    /** Whether the types match. A call that was indirect may not match its target, on a path that never runs. */
    private static boolean fits(Instruction call, Function callee) {
        List<ValueType> types = callee.parameterTypes();
        boolean dropsResult =
                call.type() == ValueType.VOID && !callee.resultTypes().contains(ValueType.REF);
        boolean fits = types.size() == call.operandCount();
        for (int i = 0; fits && i < types.size(); i++) {
            fits = call.operand(i).fits(types.get(i));
        }
        return fits && (call.resultTypes().equals(callee.resultTypes()) || dropsResult);
    }

    private static boolean passesClosure(Instruction call) {
        for (int i = 0; i < call.operandCount(); i++) {
            if (call.operand(i).op() == Op.MAKE) {
                return true;
            }
        }
        return false;
    }

    /** Whether any call of this function could be inlined, so that its body is worth keeping. */
    static boolean admits(Function function, int size) {
        boolean marked = function.has(Flag.INLINE);
        boolean declined = function.has(Flag.NOINLINE)
                || function.has(Flag.COLD)
                || function.has(Flag.NORETURN)
                || function.has(Flag.RUNS_ONCE);
        if (!marked && (declined || size > REMOVES_OBJECT || isDeeplyInlined(function))) {
            return false;
        }
        for (Instruction call : function.find(Op.CALL)) {
            if (call.symbol().equals(function.symbol())) {
                return false;
            }
        }
        return marked ? !function.mayHold(Op.EMIT) : !dependsOnItsFrame(function);
    }

    private static boolean isDeeplyInlined(Function function) {
        for (Block block : function.blocks()) {
            for (Instruction instruction : block.instructions()) {
                int depth = 0;
                for (Position call = instruction.position().inlinedAt(); call != null; call = call.inlinedAt()) {
                    depth++;
                }
                if (depth >= DEEPEST) {
                    return true;
                }
            }
        }
        return false;
    }

    static boolean dependsOnItsFrame(Function function) {
        return function.mayHold(Op.EMIT) || function.mayHold(Op.FRAME_POINTER) || function.mayHold(Op.STACK_POINTER);
    }
}
