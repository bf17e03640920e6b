/**
 * An expression comes in; a typed term goes out. {@code Expressions} hands each kind to its rules.
 */
@NullMarked
package weft.jit.check.expression;

import org.jspecify.annotations.NullMarked;
