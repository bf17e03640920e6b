package weft.jit.syntax.ast;

import org.jspecify.annotations.Nullable;

/** {@code pattern if (guard) => body}, in a {@code match} whose bodies are statements or expressions. */
public record Arm<B extends Node>(Pattern pattern, @Nullable Expr guard, B body) {}
