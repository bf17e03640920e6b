/**
 * Passes that bring a function close to the machine. High-level operations, switches, divisions by constants and
 * short branches come in. Calls of the runtime, comparisons or dense switches, multiplications and selects go out.
 */
@NullMarked
package weft.jit.opt.expand;

import org.jspecify.annotations.NullMarked;
