/**
 * Register allocation. In: a machine function in SSA form, its blocks ordered. Out: the same function with a location
 * for every operand and result, and the moves, spills and reloads that make those true.
 */
@NullMarked
package weft.jit.arm64.regalloc;

import org.jspecify.annotations.NullMarked;
