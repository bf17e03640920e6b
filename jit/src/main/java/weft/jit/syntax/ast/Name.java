package weft.jit.syntax.ast;

import weft.jit.source.Feature;
import weft.jit.source.Span;

/**
 * An identifier.
 *
 * @param library whether it was written in the library or in a module's template. Such a name is looked up in the
 *     library, whatever the program declares.
 * @param generated whether the compiler made it up, as for a rule's {@code $$name}, so that no program can write it
 */
public record Name(String text, Span span, boolean library, boolean generated) implements Node {
    public Name(String text, Span span, boolean library) {
        this(text, span, library, false);
    }

    /** No identifier has a {@code $} in it, so this clashes with none. */
    public static Name generate(String hint, long serial, Span span) {
        return new Name(hint + "$" + serial, span, false, true);
    }

    /** Whether the program's own text has it: neither the library, a template nor the compiler. */
    public boolean isWrittenByProgram() {
        return !library && !generated;
    }

    /** Whether it may name any private member. A template's name may: it is the library's, but stands in a program. */
    public boolean reachesPrivate() {
        return library && (!span.source().library() || span.source().has(Feature.PRIVATE_ACCESS));
    }
}
