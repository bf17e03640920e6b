/**
 * What the compiler hands to a linker: instruction words, data, relocations and side tables.
 *
 * <p>Nothing here holds an address. Functions, data and imports share one space of symbols, and every offset is in
 * bytes from the start of the function or datum that it belongs to.
 */
@NullMarked
package weft.jit.code;

import org.jspecify.annotations.NullMarked;
