/**
 * Answers the shell's questions. A name or an expression comes in; its type, its description, its members or its routines
 * go out.
 */
@NullMarked
package weft.jit.check.query;

import org.jspecify.annotations.NullMarked;
