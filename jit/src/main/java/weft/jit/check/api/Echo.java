package weft.jit.check.api;

/** What an input shows besides what it prints. */
public enum Echo {
    /** Nothing: it is a file, and its {@code main} runs if it has one. */
    NONE,
    /** The value of an expression that has no semicolon. */
    VALUES,
    /** Those, and each variable that it declares. */
    BINDINGS,
    /** Nothing: it is one loop to be timed, so each run must work out its values afresh, even those that go unused. */
    BENCHMARK
}
