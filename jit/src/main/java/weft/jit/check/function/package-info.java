/**
 * The state of one function while it is checked: its scope, variables, control flow and open blocks. Steps come in; a
 * body goes out. Rules recurse through {@code ExpressionChecker} and {@code StatementChecker}.
 */
@NullMarked
package weft.jit.check.function;

import org.jspecify.annotations.NullMarked;
