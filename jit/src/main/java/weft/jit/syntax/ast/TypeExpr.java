package weft.jit.syntax.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;

/** A type as written. */
public sealed interface TypeExpr extends Node {
    /** {@code i64}, {@code void}, {@code a.b.C<T, 4>}. A lone name may also turn out to be a constant argument. */
    record Named(List<Name> path, List<TypeExpr> arguments, Span span) implements TypeExpr {}

    record Array(TypeExpr element, Span span) implements TypeExpr {}

    record Tuple(List<TypeExpr> parts, Span span) implements TypeExpr {}

    record Function(List<Slot> parameters, @Nullable TypeExpr result, Span span) implements TypeExpr {}

    /** A parameter of a function type. */
    record Slot(boolean ref, TypeExpr type) {}

    /** The argument of a {@code const} type parameter. */
    record Constant(Expr value, Span span) implements TypeExpr {}

    /** A type that a later stage put into the tree. */
    non-sealed interface Extension extends TypeExpr {}
}
