/**
 * The checks that span functions. The routines that a program needs come in; all that they call is checked and held to the
 * modules' passes, and in a session calls are redirected to it. Lowering's view of the program goes out.
 */
@NullMarked
package weft.jit.check.program;

import org.jspecify.annotations.NullMarked;
