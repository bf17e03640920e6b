package weft.jit.types;

import weft.jit.abi.LibraryName;

/** A type with no parameters left in it. {@code toString} spells it as the user would. */
public sealed interface Type permits Primitive, ArrayType, FunctionType, DeclaredType, ConstantArgument {
    /** The size of every value in a register, and of every reference. */
    int WORD = 8;

    /** A spelling that no other type in the session has. */
    String symbol();

    /** Whether each of its values is one reference that carries a count. */
    boolean counted();

    /** Whether it is counted, or is a struct or a tuple with a counted part at any depth. */
    default boolean holdsReferences() {
        return counted();
    }

    /** Whether its values lie in memory as several scalars: a struct's, a tuple's, or those of an {@code Option} of a number. */
    default boolean isInline() {
        return false;
    }

    /** The bytes that it takes as a field or an element. */
    default int size() {
        return WORD;
    }

    /** What the offset of a field or an element of this type is a multiple of. */
    default int alignment() {
        return Math.max(1, size());
    }

    /** The first multiple of an alignment that is not below an offset. */
    static int align(int offset, int alignment) {
        return Math.ceilDiv(offset, alignment) * alignment;
    }

    /** Whether it is that class or enum of the library, with any type arguments. A subclass is not. */
    default boolean isInstanceOf(LibraryName.OfClass declaration) {
        return false;
    }
}
