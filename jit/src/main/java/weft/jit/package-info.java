/** The compiler: lx source comes in; arm64 code, data and side tables go out. {@link weft.jit.Compiler} is the way in. */
@NullMarked
package weft.jit;

import org.jspecify.annotations.NullMarked;
