package weft.jit.opt;

import weft.jit.ir.Function;

/** Folds, straightens the graph and drops dead code until nothing changes. Other passes rely on it to tidy up. */
final class Simplification {
    private Simplification() {}

    static boolean run(Function function, Program program) {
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
