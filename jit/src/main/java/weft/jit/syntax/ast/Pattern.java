package weft.jit.syntax.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;

/** The head of a {@code match} arm. */
public sealed interface Pattern extends Node {
    record Wildcard(Span span) implements Pattern {}

    /** An integer (perhaps negative), string or boolean literal. */
    record Literal(Expr value, Span span) implements Pattern {}

    /** A variant, a constant or a new variable. {@code fields} is null if no parentheses were written. */
    record Named(List<Name> path, @Nullable List<Pattern> fields, Span span) implements Pattern {}
}
