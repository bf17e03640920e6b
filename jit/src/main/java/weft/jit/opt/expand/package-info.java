/**
 * Passes that bring a function close to the machine. High-level operations, divisions by constants and short
 * branches come in. Calls of the runtime, multiplications and selects go out.
 */
@NullMarked
package weft.jit.opt.expand;

import org.jspecify.annotations.NullMarked;
