/**
 * Keeps a compiled library, so that start-up need not compile it. In: object code and the pipeline's catalog. Out:
 * bytes, from which the same are read back, each part only when it is first wanted.
 *
 * <p>The bytes are private to one build of the compiler: enums are stored by position, and there is no version.
 */
@NullMarked
package weft.jit.image;

import org.jspecify.annotations.NullMarked;
