/**
 * Source text comes in and tokens go out, one at a time, as the parser asks. Text that is no token becomes a malformed
 * token, never an exception.
 */
@NullMarked
package weft.jit.syntax.lexer;

import org.jspecify.annotations.NullMarked;
