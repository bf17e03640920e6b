/**
 * Passes that remove work whose result is known or unused: constant folding, dead code, redundant values
 * and loads, and branches that are already decided. A function comes in and an equivalent, simpler one goes out.
 */
@NullMarked
package weft.jit.opt.simplify;

import org.jspecify.annotations.NullMarked;
