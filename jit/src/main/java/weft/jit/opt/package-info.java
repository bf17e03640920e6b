/**
 * The optimiser: one pass per file, each from SSA to SSA. {@link weft.jit.opt.Passes} is their table.
 *
 * <p>A pass is given a tidy function, and learns about other symbols only through {@link weft.jit.opt.Program}.
 */
@NullMarked
package weft.jit.opt;

import org.jspecify.annotations.NullMarked;
