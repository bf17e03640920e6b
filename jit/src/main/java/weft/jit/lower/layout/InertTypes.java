package weft.jit.lower.layout;

import java.util.ArrayList;
import java.util.List;
import weft.jit.types.ArrayType;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Finds the inert types, whose values can be released early or late without a program being able to tell. */
public final class InertTypes {
    /** Ends the search through generic enums that name ever larger instances of themselves. */
    private static final int MOST_ENUMS_EXAMINED = 32;

    private InertTypes() {}

    /** Whether its values can never reach an instance of a class, and so neither a {@code dispose} nor a cycle. */
    public static boolean isInert(Type type) {
        return isInert(type, new ArrayList<>());
    }

    private static boolean isInert(Type type, List<EnumType> seen) {
        if (!type.counted() || type == Primitive.STR) {
            return true;
        }
        if (type instanceof ArrayType array) {
            // An enum that holds an array of itself can be made to hold itself.
            boolean mayCycle = array.element() instanceof EnumType element && element.counted();
            return !mayCycle && isInert(array.element(), seen);
        }
        if (!(type instanceof EnumType choice) || seen.size() > MOST_ENUMS_EXAMINED) {
            return false;
        }
        if (seen.contains(choice)) {
            return true;
        }
        seen.add(choice);
        for (EnumType.Variant variant : choice.variants()) {
            for (Type part : variant.payload()) {
                if (!isInert(part, seen)) {
                    return false;
                }
            }
        }
        return true;
    }
}
