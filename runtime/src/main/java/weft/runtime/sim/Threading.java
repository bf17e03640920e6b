package weft.runtime.sim;

/**
 * How a simulator runs threads. Unless they are {@link Real}, they all run on the one that calls the simulator, and only
 * during a call, which may throw {@link Halted}. The same calls then give the same run.
 */
public sealed interface Threading {
    /** Each is a thread of this process. */
    record Real() implements Threading {}

    /** They take turns as the seed dictates, to bring out races. */
    record Interleaved(long seed) implements Threading {}

    /**
     * Each has a core of its own in a model of a large machine, to predict how long a program takes there.
     *
     * @param processors how many the machine says that it has
     * @param profile is told where the time goes
     */
    record ManyCores(int processors, Profile profile) implements Threading {}
}
