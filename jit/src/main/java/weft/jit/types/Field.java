package weft.jit.types;

/**
 * A field of a class.
 *
 * @param embedded whether the field is the storage itself, so that reading it gives its address as a raw class
 * @param size the bytes that it takes
 * @param fixed whether the library promises to set it only in {@code init}, so that its object keeps its value alive
 */
public record Field(ClassType owner, String name, Type type, int offset, int size, boolean embedded, boolean fixed) {}
