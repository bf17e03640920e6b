/**
 * How values are represented. Types come in; out come the scalar values that stand for each, and the offsets and shapes
 * of objects. Nothing here emits code.
 */
@NullMarked
package weft.jit.lower.layout;

import org.jspecify.annotations.NullMarked;
