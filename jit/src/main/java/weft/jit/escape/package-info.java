/**
 * Escape analysis of the typed tree. A function's body comes in; out comes a graph of what may point to what during one
 * call of it, {@link weft.jit.escape.PointsTo}. {@link weft.jit.escape.Escapes} answers the language's own questions from
 * that graph, and modules ask theirs.
 */
@NullMarked
package weft.jit.escape;

import org.jspecify.annotations.NullMarked;
