package weft.jit.tree;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How much a {@link PointsTo} graph tells apart. Each is safe: a coarser one only finds faults that are not there. */
public enum Precision {
    /** Follows only closures and lent objects. Every other object counts as shared. */
    SHALLOW,
    /** A callee has one frame, and a type one object, for each call in the analysed function's text. */
    COARSE,
    /** Tells frames and objects apart by the calls that lead to them. It gives up if that takes too long. */
    FINE;

    /** A fine analysis has done all the work that it may. */
    static final class Exhausted extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** Looks for a fault at this precision, and only if there is one looks again, finely. Null if there is none. */
    public <T> @Nullable T findFault(Function<Precision, @Nullable T> search) {
        T fault = search.apply(this);
        try {
            return fault == null ? null : search.apply(FINE);
        } catch (Exhausted _) {
            return fault;
        }
    }
}
