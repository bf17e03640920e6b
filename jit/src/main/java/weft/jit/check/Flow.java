package weft.jit.check;

import java.util.HashSet;
import java.util.Set;

/** What is known on every path to a place in a function. */
record Flow(boolean reachable, Set<Object> facts) {
    static final Flow START = new Flow(true, Set.of());
    static final Flow DEAD = new Flow(false, Set.of());

    Flow with(Object fact) {
        Set<Object> more = new HashSet<>(facts);
        more.add(fact);
        return reachable ? new Flow(true, more) : this;
    }

    /** What is known where this path and another meet. */
    Flow join(Flow other) {
        if (!reachable || !other.reachable) {
            return reachable ? this : other;
        }
        if (facts == other.facts) {
            return this;
        }
        Set<Object> common = new HashSet<>(facts);
        common.retainAll(other.facts);
        return new Flow(true, common);
    }
}
