/**
 * A declared function and its arguments as written come in; a call goes out, with type arguments inferred, arguments
 * matched to parameters, and default values supplied.
 */
@NullMarked
package weft.jit.check.call;

import org.jspecify.annotations.NullMarked;
