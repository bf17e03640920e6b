/**
 * The back end. In: an optimised function with no high-level operations. Out: its instruction words and side tables,
 * obeying docs/abi.md.
 */
@NullMarked
package weft.jit.arm64;

import org.jspecify.annotations.NullMarked;
