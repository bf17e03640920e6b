package weft.jit.check.function;

import java.math.BigInteger;

/** What is known on every path to a place in a function. Each fact is a bit, which the function's context numbers. */
public record Flow(boolean reachable, BigInteger facts) {
    static final Flow START = new Flow(true, BigInteger.ZERO);
    public static final Flow DEAD = new Flow(false, BigInteger.ZERO);

    Flow with(int fact) {
        return reachable ? new Flow(true, facts.setBit(fact)) : this;
    }

    boolean holds(int fact) {
        return facts.testBit(fact);
    }

    /** What is known where this path and another meet. */
    public Flow join(Flow other) {
        if (!reachable || !other.reachable) {
            return reachable ? this : other;
        }
        return facts.equals(other.facts) ? this : new Flow(true, facts.and(other.facts));
    }
}
