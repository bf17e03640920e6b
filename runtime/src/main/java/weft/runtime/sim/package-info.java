/**
 * Runs arm64 code on any processor. In: linked code in this process's memory, and the C functions that it imports.
 * Out: the effects that a real processor would have, on real threads and real memory.
 *
 * <p>Each word is decoded once, into a {@code Step}. A {@code Core} holds registers and runs steps.
 * Threads are real, or run in virtual time: see {@link weft.runtime.sim.Threading}.
 */
@NullMarked
package weft.runtime.sim;

import org.jspecify.annotations.NullMarked;
