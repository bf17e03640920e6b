package weft.jit.opt;

import weft.jit.ir.Function;

/** Folds, straightens the graph and drops dead code until nothing changes. Other passes rely on it to tidy up. */
final class Simplification {
    private Simplification() {}

    static boolean run(Function function, Program program) {
        boolean changed = Folding.run(function, program);
        changed |= DeadCode.run(function);
        while (ControlFlow.run(function)) {
            changed = true;
            if (!Folding.run(function, program)) {
                break;
            }
            DeadCode.run(function);
        }
        function.tidy();
        return changed;
    }
}
