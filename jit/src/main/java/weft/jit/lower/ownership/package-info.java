/**
 * Decides when references are retained and released. Arguments are borrowed and results are owned. Every reference that
 * a function owns stands on one {@link weft.jit.lower.ownership.CleanUpStack}, which emits the releases on each way out
 * of a statement or a block.
 */
@NullMarked
package weft.jit.lower.ownership;

import org.jspecify.annotations.NullMarked;
