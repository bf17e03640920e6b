/**
 * Names what code and data refer to. An {@link weft.jit.lower.symbols.Entity} comes in and its symbol goes out, and the
 * table answers later what each symbol stood for.
 */
@NullMarked
package weft.jit.lower.symbols;

import org.jspecify.annotations.NullMarked;
