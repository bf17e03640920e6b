/**
 * Scalar replacement. A function that makes objects or frame slots comes in. It goes out with the fields of
 * those that do not escape held in SSA values.
 */
@NullMarked
package weft.jit.opt.scalar;

import org.jspecify.annotations.NullMarked;
