/**
 * Emission. In: a machine function with its registers allocated. Out: its words, with the frame and the stack check
 * put where they cost least, and the relocations and side tables that describe them.
 */
@NullMarked
package weft.jit.arm64.emit;

import org.jspecify.annotations.NullMarked;
