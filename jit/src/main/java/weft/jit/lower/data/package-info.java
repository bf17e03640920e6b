/**
 * Writes static data. Globals, string literals and types come in; their cells, objects and descriptors go out, as bytes
 * with relocations.
 */
@NullMarked
package weft.jit.lower.data;

import org.jspecify.annotations.NullMarked;
