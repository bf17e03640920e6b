/**
 * Runs arm64 code on any processor. In: linked code in this process's memory, and the C functions that it imports.
 * Out: the effects that a real processor would have, on real threads and real memory.
 *
 * <p>Each word is decoded once, into a {@code Step}. A {@code Core} holds registers and runs steps.
 */
@NullMarked
package weft.runtime.sim;

import org.jspecify.annotations.NullMarked;
