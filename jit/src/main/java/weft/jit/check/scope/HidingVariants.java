package weft.jit.check.scope;

import java.util.HashSet;
import java.util.Set;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;

/**
 * The places in a session where a bare name is a variant although a declaration has that name too. Only the type that is
 * wanted there tells the two apart, so code that renames the declaration has to ask.
 */
public final class HidingVariants {
    /** It holds no {@link Span}, which would keep the whole input alive. */
    private record Place(String source, int offset, String name) {
        Place(Span span) {
            this(span.source().name(), span.start(), span.text());
        }
    }

    private final Mode mode;
    private final Set<Place> places = new HashSet<>();

    public HidingVariants(Mode mode) {
        this.mode = mode;
    }

    /** Takes a bare name that was resolved to a variant. */
    public void note(Scope scope, Name variant) {
        if (mode.isSession() && variant.isWrittenByProgram() && scope.namespacesDeclare(variant)) {
            places.add(new Place(variant.span()));
        }
    }

    public boolean contains(Span word) {
        return !places.isEmpty() && places.contains(new Place(word));
    }
}
