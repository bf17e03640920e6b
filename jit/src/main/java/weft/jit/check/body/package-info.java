/**
 * A routine or the top-level statements come in; a checked body goes out. Bodies that no text spells out, such as
 * constructors, are written here.
 */
@NullMarked
package weft.jit.check.body;

import org.jspecify.annotations.NullMarked;
