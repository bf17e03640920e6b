/**
 * Inlining. A function and the summaries of its callees come in. It goes out with the chosen calls replaced
 * by their bodies, and is then summarised for its own callers.
 */
@NullMarked
package weft.jit.opt.inline;

import org.jspecify.annotations.NullMarked;
