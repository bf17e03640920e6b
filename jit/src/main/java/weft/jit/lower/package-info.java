/**
 * Turns the typed tree into SSA, and types and constants into data. {@link weft.jit.lower.Lowering} takes the checked
 * program and answers, for each symbol that the pipeline asks about, a function, a datum or an import.
 *
 * <p>A function is lowered by the parts in {@code steps}, {@code terms}, {@code storage}, {@code emit} and
 * {@code ownership}. Each of these packages uses only those after it, and {@link weft.jit.lower.FunctionLowering}
 * connects them. All of them, and {@code data}, use {@code symbols} and {@code layout}.
 */
@NullMarked
package weft.jit.lower;

import org.jspecify.annotations.NullMarked;
