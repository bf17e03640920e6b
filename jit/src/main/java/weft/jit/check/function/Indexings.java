package weft.jit.check.function;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;
import weft.jit.tree.Term;

/**
 * The calls of {@code at} that a function writes as {@code container[key]}. Such an element can be changed where it is,
 * while the result of any other call is a copy.
 */
public final class Indexings {
    public record Indexing(Term container, Term key) {}

    private @Nullable IdentityHashMap<Term, Indexing> byCall;

    public void add(Term call, Term container, Term key) {
        if (byCall == null) {
            byCall = new IdentityHashMap<>();
        }
        byCall.put(call, new Indexing(container, key));
    }

    public @Nullable Indexing of(Term term) {
        return byCall == null ? null : byCall.get(term);
    }
}
