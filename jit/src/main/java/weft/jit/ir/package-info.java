/**
 * The SSA form that lowering produces, the optimiser rewrites and the back end consumes.
 *
 * <p>A {@link weft.jit.ir.Function} is a graph of blocks of instructions over integers, floats and references.
 * {@link weft.jit.ir.Op} gives each operation's meaning, and {@link weft.jit.ir.Builder} makes functions.
 */
@NullMarked
package weft.jit.ir;

import org.jspecify.annotations.NullMarked;
