package weft.jit.opt;

import weft.jit.ir.Function;

/**
 * A row of the table of passes.
 *
 * @param required whether it runs even when the optimiser is off
 */
public record Pass(String name, Transform transform, boolean required) {
    @FunctionalInterface
    public interface Transform {
        /** Rewrites a tidy function, and answers whether it changed. It need not leave it tidy if so. */
        boolean run(Function function, Program program);
    }
}
