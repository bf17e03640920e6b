/**
 * Turns the typed tree into SSA, and types and constants into data. {@link weft.jit.lower.Lowering} takes the checked
 * program and answers, for each symbol that the pipeline asks about, a function, a datum or an import.
 *
 * <p>This is where ownership is decided. Arguments are borrowed and results are owned. Every count that a function
 * holds stands on one stack, {@link weft.jit.lower.Scopes}, which each way out of a statement or a block unwinds.
 */
@NullMarked
package weft.jit.lower;

import org.jspecify.annotations.NullMarked;
