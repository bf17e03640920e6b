package weft.jit.syntax.ast;

import weft.jit.source.Feature;
import weft.jit.source.Span;

/**
 * An identifier.
 *
 * @param library whether it was written in the library or in a module's template. Such a name is looked up in the
 *     library, whatever the program declares.
 */
public record Name(String text, Span span, boolean library) implements Node {
    /** Whether it may name any private member. A template's name may: it is the library's, but stands in a program. */
    public boolean reachesPrivate() {
        return library && (!span.source().library() || span.source().has(Feature.PRIVATE_ACCESS));
    }
}
