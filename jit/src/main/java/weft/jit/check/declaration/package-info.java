/**
 * A file's or an input's statements come in. Its declarations go into their namespaces, and the statements that are left
 * to run go out.
 */
@NullMarked
package weft.jit.check.declaration;

import org.jspecify.annotations.NullMarked;
