package weft.jit.opt;

import weft.jit.ir.Function;
import weft.jit.opt.analysis.Program;

/**
 * A row of the table of passes.
 *
 * @param required whether it runs even when the optimiser is off
 * @param simplifies whether it leaves the function simplified, so that the driver need not
 */
public record Pass(String name, Transform transform, boolean required, boolean simplifies) {
    @FunctionalInterface
    public interface Transform {
        /** Rewrites a tidy function, and answers whether it changed. It need not leave it tidy if so. */
        boolean run(Function function, Program program);
    }
}
