/**
 * The check that reference counts are right. A function with references in it comes in, and nothing goes out but a
 * failure. It shares no reasoning about counts with the passes that it checks.
 */
@NullMarked
package weft.jit.ir.ownership;

import org.jspecify.annotations.NullMarked;
