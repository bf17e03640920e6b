/**
 * The optimiser: one pass per file, each from SSA to SSA. {@link weft.jit.opt.Passes} is their table.
 *
 * <p>A pass is given a tidy function, and learns about other symbols only through {@link weft.jit.opt.analysis.Program}.
 *
 * <p>The passes are in {@code simplify}, {@code inline}, {@code scalar}, {@code ownership}, {@code loop} and {@code
 * expand}. They share the queries of {@code analysis} and the rewrites of {@code edit}.
 */
@NullMarked
package weft.jit.opt;

import org.jspecify.annotations.NullMarked;
