package weft.jit.types;

import java.util.List;
import weft.jit.abi.LibraryName;

/**
 * A type that a declaration makes, with the arguments of its type parameters if it has any. Tuples count as the
 * instances of one built-in declaration.
 */
public sealed interface DeclaredType extends Type permits ClassType, EnumType, StructType {
    /** The symbol of the declaration, which all the instances of a generic one share. */
    String declarationSymbol();

    List<Type> arguments();

    @Override
    default boolean isInstanceOf(LibraryName.OfClass declaration) {
        return declarationSymbol().equals(declaration.symbol());
    }
}
