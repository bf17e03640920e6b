/**
 * Resolves names and types. Syntax trees come in; typed trees go out, one for each specialisation of a function, on
 * demand. {@link weft.jit.check.Checker} is the way in. Each kind of syntax has a file of rules that work on a {@code
 * Context}: one function being checked.
 */
@NullMarked
package weft.jit.check;

import org.jspecify.annotations.NullMarked;
