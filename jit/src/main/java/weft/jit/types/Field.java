package weft.jit.types;


/**
 * A field of a class.
 *
 * @param embedded whether the field is the storage itself, so that reading it gives its address as a raw class
 * @param size the bytes that it takes
 */
public record Field(ClassType owner, String name, Type type, int offset, int size, boolean embedded) {}
