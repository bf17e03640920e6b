/**
 * The values that cross the checker's boundary. How an input is to show its values comes in; its entry, what it did to the
 * session, and descriptions of names go out.
 */
@NullMarked
package weft.jit.check.api;

import org.jspecify.annotations.NullMarked;
