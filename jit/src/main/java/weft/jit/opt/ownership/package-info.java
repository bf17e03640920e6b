/**
 * Reference counts. A function with the retains and releases that lowering placed comes in. It goes out without those
 * that cannot change when an object is destroyed.
 *
 * <p>{@code Counts} and {@code Loans} are the passes. Each names a {@code Guarantee} that an object lives without one of
 * its counts, and {@code CountSpan} follows that count to its releases, to see whether the guarantee lasts as long.
 */
@NullMarked
package weft.jit.opt.ownership;

import org.jspecify.annotations.NullMarked;
