/**
 * Lowers expressions. A term comes in, and an {@link weft.jit.lower.ownership.Operand} goes out.
 * {@link weft.jit.lower.terms.Terms} chooses the part for each kind, and a part evaluates the terms inside its own
 * through {@link weft.jit.lower.terms.Evaluator}.
 */
@NullMarked
package weft.jit.lower.terms;

import org.jspecify.annotations.NullMarked;
