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
        boolean again = true;
        while (again) {
            changed |= Folding.run(function, program);
            function.orderBlocks();
            again = function.removeTrivialPhis();
            if (!again) {
                changed |= DeadCode.run(function);
                ControlFlow flow = ControlFlow.straighten(function);
                changed |= flow.changed();
                again = flow.removedBranch();
            }
            changed |= again;
        }
        function.tidy();
        return changed;
    }
}
