package weft.jit.opt.simplify;

import java.util.ArrayList;
import java.util.List;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.opt.analysis.Comparison;
import weft.jit.opt.analysis.Facts;
import weft.jit.opt.analysis.Program;

/**
 * Decides comparisons from the branches that dominate them, which is what removes repeated null and bounds tests,
 * and uses the ranges that those branches give.
 */
public final class Conditions {
    /** An innermost loop that cannot run more often than this, and has no more blocks, needs no check. */
    private static final int SHORT_LOOP = 32;

    private final Function function;
    private final Facts facts;
    private final boolean withCounts;
    private boolean changed;

    private Conditions(Function function, boolean withCounts) {
        this.function = function;
        this.withCounts = withCounts;
        facts = new Facts(function);
    }

    public static boolean run(Function function, Program program) {
        return hasTests(function) && new Conditions(function, false).run();
    }

    /**
     * Also removes each retain and release of a value that is known to be null. This must come after the {@code counts}
     * pass, which cannot cancel a retain that has lost its release on some paths.
     */
    public static boolean runWithCounts(Function function, Program program) {
        return hasTests(function) && new Conditions(function, true).run();
    }

    private static boolean hasTests(Function function) {
        return function.mayHold(Op.BRANCH) || function.mayHold(Op.SWITCH);
    }

    private boolean run() {
        List<Instruction> needlessChecks = new ArrayList<>();
        for (Block block : function.blocks()) {
            facts.enter(block);
            for (int i = 0; i < block.instructions().size(); i++) {
                Instruction it = block.instructions().get(i);
                if (it.op() == Op.CHECK && endsShortLoop(block)) {
                    needlessChecks.add(it);
                }
                apply(it, block);
            }
        }
        for (Instruction check : needlessChecks) {
            check.remove();
        }
        return changed || !needlessChecks.isEmpty();
    }

    private void apply(Instruction it, Block block) {
        Op op = it.op();
        if (op.isIntegerComparison() || op == Op.BRANCH) {
            Instruction answer = facts.decide(Comparison.of(op == Op.BRANCH ? it.operand(0) : it, function), block);
            if (answer != null && op == Op.BRANCH) {
                it.setOperand(0, answer);
            } else if (answer != null) {
                it.replaceWith(answer);
            }
            changed |= answer != null;
        } else if (op == Op.SWITCH) {
            Facts.Range range = facts.range(it.operand(0), block);
            if (range.low() == range.high()) {
                it.setOperand(0, function.constant(range.low()));
                changed = true;
            }
        } else if (withCounts && (op == Op.RETAIN || op.isRelease())) {
            Instruction zero = function.constant(0);
            if (facts.decide(new Comparison(Op.NE, it.operand(0), zero), block) == zero) {
                it.setOperand(0, zero);
                changed = true;
            }
        } else if ((op == Op.DIV || op == Op.REM)
                && facts.range(it.operand(1), block).low() > 0
                && facts.range(it.operand(0), block).low() >= 0) {
            it.become(op == Op.DIV ? Op.UDIV : Op.UREM, it.operands());
            changed = true;
        }
    }

    private boolean endsShortLoop(Block latch) {
        Block header = latch.last().op() == Op.JUMP || latch.last().handler() != null ? latch.successor(0) : latch;
        if (header.id() >= latch.id() || latch.id() - header.id() > SHORT_LOOP) {
            return false;
        }
        for (Block block : function.blocks().subList(header.id() + 1, latch.id() + 1)) {
            for (Block source : block.predecessors()) {
                if (source.id() >= block.id()) {
                    return false;
                }
            }
        }
        for (Instruction phi : header.phis()) {
            Facts.Range range = facts.range(phi, latch);
            if (facts.startOfCount(phi) != null
                    && range.low() <= range.high()
                    && Long.compareUnsigned(range.high() - range.low(), SHORT_LOOP) < 0) {
                return true;
            }
        }
        return false;
    }
}
