/**
 * The linker. {@link weft.jit.code.ObjectCode} comes in, unit by unit; out come addresses to call, the tables that the
 * lx unwinder reads, and the source positions behind an address.
 */
@NullMarked
package weft.runtime.link;

import org.jspecify.annotations.NullMarked;
