package weft.jit.check.pattern;

import java.util.List;

/** A pattern without its names: the values that it is known to cover. */
public sealed interface Shape {
    Shape ANY = new Any();

    /** Of a string, since no list of those covers the type, and of a value that is known only when the program runs. */
    Shape NOTHING = new Or(List.of());

    record Any() implements Shape {}

    /**
     * The values whose {@linkplain Domain key} is from {@code first} to {@code last}. If there are parts, that is one
     * variant or struct.
     */
    record Keys(long first, long last, List<Shape> parts) implements Shape {}

    record Or(List<Shape> alternatives) implements Shape {}
}
