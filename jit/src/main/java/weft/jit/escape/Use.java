package weft.jit.escape;

import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;

/** A call, a store or a return, as a {@link PointsTo} graph knows it. Equal only to itself. */
public final class Use {
    private final Span span;
    private final @Nullable Term term;
    private final IdentityHashMap<Term, Set<Referent>> values = new IdentityHashMap<>(4);

    Use(Span span, @Nullable Term term) {
        this.span = span;
        this.term = term;
    }

    public Span span() {
        return span;
    }

    /** Null for a step. */
    public @Nullable Term term() {
        return term;
    }

    public List<Term> operands() {
        return term == null ? List.of() : Walk.operands(term);
    }

    /** What one of its operands may be, or the term itself. */
    public Set<Referent> valueOf(Term operand) {
        return values.computeIfAbsent(operand, _ -> new LinkedHashSet<>());
    }

    /** Where to report an error: at the last operand that reaches one of these, or else at the whole use. */
    public Span blame(Collection<Referent> targets) {
        for (Term operand : operands().reversed()) {
            if (Referent.reaches(valueOf(operand), targets)) {
                return operand.span();
            }
        }
        return span;
    }
}
