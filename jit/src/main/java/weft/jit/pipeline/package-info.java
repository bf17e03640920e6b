/**
 * Drives compilation from SSA to object code.
 *
 * <p>In come root symbols and the {@link weft.jit.pipeline.Definitions} behind them; out comes the code and data
 * that they reach and that the {@link weft.jit.pipeline.Catalog} does not hold yet.
 */
@NullMarked
package weft.jit.pipeline;

import org.jspecify.annotations.NullMarked;
