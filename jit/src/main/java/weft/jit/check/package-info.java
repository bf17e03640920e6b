/**
 * Resolves names and types. Syntax trees come in; typed trees go out, one for each specialisation of a function, on
 * demand. {@link weft.jit.check.Checker} is the way in, and {@code Wiring} makes the parts and gives each what it needs.
 *
 * <p>Each package below depends only on those before it: {@code api}, {@code error}, {@code scope}, {@code typing}, {@code
 * routine}, {@code initialisation}, {@code function}, {@code dependency}, {@code call}, {@code pattern}, {@code
 * expression}, {@code declaration}, {@code statement}, {@code body}, {@code program}, {@code session}, {@code query}.
 */
@NullMarked
package weft.jit.check;

import org.jspecify.annotations.NullMarked;
