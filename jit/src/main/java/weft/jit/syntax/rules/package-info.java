/**
 * The syntax that a program has taught with {@code #rule}, {@code #token}, {@code #infix} and {@code #prefix}. Patterns and
 * templates come in from those directives, and go out to the parser at each use, with what fills their holes.
 */
@NullMarked
package weft.jit.syntax.rules;

import org.jspecify.annotations.NullMarked;
