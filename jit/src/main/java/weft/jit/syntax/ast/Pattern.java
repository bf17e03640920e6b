package weft.jit.syntax.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;

/** What a value is tested against, in an arm of a {@code match} or after {@code is}. */
public sealed interface Pattern extends Node {
    record Wildcard(Span span) implements Pattern {}

    /** An integer (perhaps negative), string or boolean literal, or a limit such as {@code i64.MAX}. */
    record Literal(Expr value, Span span) implements Pattern {}

    /** {@code from..to}, which excludes {@code to}. */
    record Range(Expr from, Expr to, Span span) implements Pattern {}

    /** A variant, a struct, a constant or a new variable. {@code parts} is null if no parentheses were written. */
    record Named(List<Name> path, @Nullable Parts parts, Span span) implements Pattern {}

    record Tuple(Parts parts, Span span) implements Pattern {}

    /** {@code a | b}. */
    record Or(List<Pattern> alternatives, Span span) implements Pattern {}

    /** What stands in a pattern's parentheses. {@code rest} says that it ends with {@code ..}. */
    record Parts(List<Part> given, boolean rest) {}

    /** One with no name goes by its position. */
    record Part(@Nullable Name name, Pattern pattern) {}
}
