/**
 * A function and its type arguments come in; its one routine goes out, with a signature and a description of how to make
 * its body. Classes' method tables and the bodies that have been checked are kept here.
 */
@NullMarked
package weft.jit.check.routine;

import org.jspecify.annotations.NullMarked;
