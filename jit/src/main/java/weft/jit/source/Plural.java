package weft.jit.source;

/** Makes a regular noun agree with its number. */
public final class Plural {
    private Plural() {}

    /** "1 argument", "2 arguments". */
    public static String of(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
