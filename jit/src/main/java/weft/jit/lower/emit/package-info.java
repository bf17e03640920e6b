/**
 * Emits the calls, allocations, checks and instruction words of one routine. Values that are already evaluated come in;
 * instructions go out, each with its position and its landing pad. Nothing here evaluates a term.
 */
@NullMarked
package weft.jit.lower.emit;

import org.jspecify.annotations.NullMarked;
