/**
 * Reference counts. A function with the retains and releases that lowering placed comes in. It goes out
 * without those that cannot change when an object is destroyed.
 */
@NullMarked
package weft.jit.opt.ownership;

import org.jspecify.annotations.NullMarked;
