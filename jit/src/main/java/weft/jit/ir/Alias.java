package weft.jit.ir;

/**
 * A class of memory. Accesses of different classes never overlap, except that {@link #RAW} overlaps everything
 * that can be written.
 *
 * @param fixed whether each slot is assigned at most once, so that what it holds lives as long as its owner does
 */
public record Alias(Kind kind, String name, boolean fixed) {
    /** Anything reached through a bare address: raw classes, frame slots and {@code ref} parameters. */
    public static final Alias RAW = new Alias(Kind.RAW, "", false);

    /** Memory that is constant while its object lives: headers, lengths, payloads, captures and descriptors. */
    public static final Alias IMMUTABLE = new Alias(Kind.IMMUTABLE, "", true);

    public enum Kind {
        FIELD,
        ELEMENT,
        GLOBAL,
        RAW,
        IMMUTABLE
    }

    /** One field of every object that has it. The name must be the same through every subclass. */
    public static Alias field(String qualifiedName) {
        return new Alias(Kind.FIELD, qualifiedName, false);
    }

    /** The elements of every array of one type. */
    public static Alias element(String typeName) {
        return new Alias(Kind.ELEMENT, typeName, false);
    }

    public static Alias global(String symbol) {
        return new Alias(Kind.GLOBAL, symbol, false);
    }

    public Alias fixedIf(boolean assignedOnce) {
        return assignedOnce ? new Alias(kind, name, true) : this;
    }

    /** Whether a store to one of the two classes can change what a load from the other answers. */
    public boolean overlaps(Alias other) {
        if (kind == Kind.IMMUTABLE || other.kind == Kind.IMMUTABLE) {
            return false;
        }
        return kind == Kind.RAW || other.kind == Kind.RAW || (kind == other.kind && name.equals(other.name));
    }
}
