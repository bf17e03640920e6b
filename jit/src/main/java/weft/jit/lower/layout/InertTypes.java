package weft.jit.lower.layout;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import weft.jit.types.ArrayType;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** Finds the inert types, whose values can be released early or late without a program being able to tell. */
public final class InertTypes {
    /** Ends the search through generic types that name ever larger instances of themselves. */
    private static final int MOST_TYPES_EXAMINED = 32;

    /** The enums and structs that have been reached with no array on the way, and so can only form immutable values. */
    private final Set<Type> seen = new HashSet<>();

    /** The structs in arrays that are being examined, outermost first. */
    private final List<Type> open = new ArrayList<>();

    private final Set<Type> inertInArrays = new HashSet<>();

    private InertTypes() {}

    /** Whether its values can never reach an instance of a class, and so neither a {@code dispose} nor a cycle. */
    public static boolean isInert(Type type) {
        return isPlain(type) || new InertTypes().examine(type);
    }

    private static boolean isPlain(Type type) {
        return !type.holdsReferences() || type == Primitive.STR;
    }

    private boolean examine(Type type) {
        if (isPlain(type)) {
            return true;
        }
        if (type instanceof ArrayType array) {
            return examineElement(array.element());
        }
        if (!(type instanceof EnumType || type instanceof StructType) || seen.size() > MOST_TYPES_EXAMINED) {
            return false;
        }
        if (seen.add(type)) {
            for (Type part : partsOf(type)) {
                if (!examine(part)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** An enum or a struct that holds an array of itself can be made to hold itself. Any enum is taken to be one. */
    private boolean examineElement(Type type) {
        if (isPlain(type) || inertInArrays.contains(type)) {
            return true;
        }
        if (type instanceof ArrayType array) {
            return examineElement(array.element());
        }
        if (!(type instanceof StructType) || open.contains(type) || open.size() > MOST_TYPES_EXAMINED) {
            return false;
        }
        open.add(type);
        for (Type part : partsOf(type)) {
            if (!examineElement(part)) {
                return false;
            }
        }
        inertInArrays.add(open.removeLast());
        return true;
    }

    /** The types of a struct's parts, or of an enum's payloads. Any other type has none. */
    public static List<Type> partsOf(Type type) {
        List<Type> parts = new ArrayList<>();
        if (type instanceof EnumType choice) {
            for (EnumType.Variant variant : choice.variants()) {
                parts.addAll(variant.payload());
            }
        } else if (type instanceof StructType struct) {
            for (StructType.Part part : struct.parts()) {
                parts.add(part.type());
            }
        }
        return parts;
    }
}
