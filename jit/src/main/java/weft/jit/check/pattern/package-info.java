/**
 * A pattern and the value that it matches come in; a test and variables go out, and for a list of patterns a value that
 * none covers. Nothing here knows which statement or expression holds the pattern.
 */
@NullMarked
package weft.jit.check.pattern;

import org.jspecify.annotations.NullMarked;
