package weft.tests;

import java.util.stream.LongStream;

/** The seeds of generated programs. {@code -Dseeds=N} and {@code -DfirstSeed=K} choose others. */
final class Seeds {
    private Seeds() {}

    static LongStream chosen() {
        long first = Long.getLong("firstSeed", 0);
        return LongStream.range(first, first + Long.getLong("seeds", 15));
    }

    /** The first third of them, for runs that are slow. */
    static LongStream few() {
        return chosen().limit(Math.ceilDiv(chosen().count(), 3));
    }
}
