package weft.jit.opt.simplify;

import weft.jit.ir.Function;
import weft.jit.opt.analysis.Program;

/** Folds, straightens the graph and drops dead code until nothing changes. Other passes rely on it to tidy up. */
public final class Simplification {
    private Simplification() {}

    public static boolean run(Function function, Program program) {
        function.orderBlocks();
        function.sweep();
        boolean changed = false;
        boolean promising = true;
        while (promising) {
            changed |= Folding.run(function, program);
            function.orderBlocks();
            promising = function.removeTrivialPhis();
            if (!promising) {
                changed |= DeadCode.run(function);
                ControlFlow flow = ControlFlow.straighten(function);
                changed |= flow.changed();
                promising = flow.removedBranch();
            }
            changed |= promising;
        }
        function.tidy();
        return changed;
    }
}
