/** Source text, positions in it, and the errors that point at them. Every later stage depends on this one. */
@NullMarked
package weft.jit.source;

import org.jspecify.annotations.NullMarked;
