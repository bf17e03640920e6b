package weft.jit.check.api;

import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;

/**
 * What help and completion say about a name.
 *
 * @param span the whole declaration, if it has one
 */
public record Description(
        String name,
        Kind kind,
        String signature,
        String doc,
        @Nullable Span span) {
    /** What sort of thing a name stands for. */
    public enum Kind {
        VARIABLE,
        FUNCTION,
        TYPE,
        /** A type whose name is called with its fields. */
        STRUCT
    }
}
