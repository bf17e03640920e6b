/**
 * Checked top-level code comes in; it goes out with guards on the globals that a function could read before they have a
 * value.
 */
@NullMarked
package weft.jit.check.initialisation;

import org.jspecify.annotations.NullMarked;
