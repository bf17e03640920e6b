/**
 * The module that lets the runtime's observer see a program. Typed functions come in; they go out with a probe at each
 * access to memory and each use of a concurrent primitive, and a table says what each probe's site number means.
 */
@NullMarked
package weft.stdlib.debugging;

import org.jspecify.annotations.NullMarked;
