/**
 * What a program's names stand for once generics are specialised: types with their layouts, functions and globals. The
 * checker makes them; the typed tree and lowering read them.
 */
@NullMarked
package weft.jit.types;

import org.jspecify.annotations.NullMarked;
