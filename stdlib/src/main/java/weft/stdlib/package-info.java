/** The language as programs see it: a compiler that has read the runtime and the library, and knows concurrency. */
@NullMarked
package weft.stdlib;

import org.jspecify.annotations.NullMarked;
