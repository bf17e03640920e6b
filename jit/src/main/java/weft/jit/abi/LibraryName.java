package weft.jit.abi;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A declaration in the library's lx that Java refers to, with what Java expects of it. Each is a constant of an enum in
 * the module that uses it. The library's build fails unless every one of them matches its declaration.
 *
 * <p>Types are spelt as in lx, without namespaces.
 */
public sealed interface LibraryName {
    /** Its qualified name, such as {@code rt.allocate} or {@code rt.TypeInfo.size}. */
    String symbol();

    /** A function or a method. */
    non-sealed interface OfFunction extends LibraryName {
        /** Its declaration without any names but those of type parameters, as in {@code fn<T>(T[], i64) -> T}. */
        String signature();
    }

    non-sealed interface OfGlobal extends LibraryName {
        String type();
    }

    non-sealed interface OfConstant extends LibraryName {}

    /** A class or an enum. */
    non-sealed interface OfClass extends LibraryName {}

    non-sealed interface OfField extends LibraryName {
        /** For a field that holds several values in place, as {@code u8 text[64]} does, that is {@code u8[]}. */
        String type();

        /** Its name within its class. */
        default String member() {
            return symbol().substring(symbol().lastIndexOf('.') + 1);
        }
    }

    /** Marks a name that Java looks up in the loaded library. It, or its class, must be declared {@code @export}. */
    interface Exported {}

    /** The constants of several tables. */
    static List<LibraryName> all(LibraryName[]... tables) {
        List<LibraryName> names = new ArrayList<>();
        for (LibraryName[] table : tables) {
            Collections.addAll(names, table);
        }
        return names;
    }
}
