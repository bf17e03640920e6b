/**
 * The typed tree: what the checker makes of a function body and lowering turns into SSA. Generics are specialised,
 * every conversion is explicit, and sugar such as {@code for}, {@code match} and interpolation is gone.
 */
@NullMarked
package weft.jit.tree;

import org.jspecify.annotations.NullMarked;
