/** The bytes or lines of typed, pasted or piped text come in, and whole inputs go out. */
@NullMarked
package weft.repl.input;

import org.jspecify.annotations.NullMarked;
