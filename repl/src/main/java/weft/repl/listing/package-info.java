/** Compiled functions and their sources come in, and annotated assembly goes out. */
@NullMarked
package weft.repl.listing;

import org.jspecify.annotations.NullMarked;
