package weft.jit.escape;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How much a {@link PointsTo} graph tells apart. Each is sound: a coarser one misses no fault, but may report false
 * ones.
 */
public enum Precision {
    /** Tracks only closures and lent objects. Every other object counts as shared. */
    SHALLOW,
    /** A callee has one frame, and a type one object, for each call in the analysed function's text. */
    COARSE,
    /** Tells frames and objects apart by the calls that lead to them. It gives up if that takes too long. */
    FINE;

    /** A fine analysis has used up its budget of work. */
    static final class OverBudget extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** Looks for a fault at this precision, and confirms any that it finds at {@link #FINE}. Null if there is none. */
    public <T> @Nullable T findFault(Function<Precision, @Nullable T> search) {
        T fault = search.apply(this);
        try {
            return fault == null ? null : search.apply(FINE);
        } catch (OverBudget _) {
            return fault;
        }
    }
}
