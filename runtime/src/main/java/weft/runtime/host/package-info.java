/**
 * The process that compiled code lives in: its memory, its C libraries and the processor, real or simulated.
 *
 * <p>Addresses and instruction words come in; nothing here knows of symbols or of lx, but for the layout of a string.
 */
@NullMarked
package weft.runtime.host;

import org.jspecify.annotations.NullMarked;
