/**
 * Collects errors and suggests corrections. Compile errors and unknown names come in; one sorted error, or a line of
 * help, goes out.
 */
@NullMarked
package weft.jit.check.error;

import org.jspecify.annotations.NullMarked;
