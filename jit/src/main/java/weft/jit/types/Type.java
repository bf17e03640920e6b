package weft.jit.types;

import weft.jit.abi.LibraryName;

/** A type with no parameters left in it. {@code toString} spells it as the user would. */
public sealed interface Type permits Primitive, ArrayType, FunctionType, DeclaredType, ConstantArgument {
    /** The size of every value in a register, and of every reference. */
    int WORD = 8;

    /** A spelling that no other type in the session has. */
    String symbol();

    /** Whether its values are references that carry a count. */
    boolean counted();

    /** The bytes that it takes as a field or an element. */
    default int size() {
        return WORD;
    }

    /** Whether it is that class or enum of the library, with any type arguments. A subclass is not. */
    default boolean isInstanceOf(LibraryName.OfClass declaration) {
        return false;
    }
}
