package weft.jit.hooks;

import weft.jit.source.Span;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.types.Type;

/** A type that is already known, to be put back into syntax. */
public record Resolved(Type type, Span span) implements TypeExpr.Extension {}
