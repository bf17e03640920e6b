package weft.jit.check.typing;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** How the values of a type are compared and hashed. */
public final class Comparability {
    public static final String EQUAL = "operator==";
    public static final String LESS = "operator<";

    /** A generic enum can expand without end. So many instances of one show every kind of payload that it has. */
    private static final int MOST_INSTANCES = 100;

    /** The compiled comparison tries one variant after another. */
    private static final int MOST_VARIANTS_COMPILED = 16;

    private final Methods methods;

    public Comparability(Methods methods) {
        this.methods = methods;
    }

    public boolean defines(Type type, String method) {
        return methods.find(type, method) != null;
    }

    /** The type itself or one of its parts, if that has no {@code <}. Null for a type that has one. */
    public @Nullable Type unorderedPart(Type type) {
        if (TypeRelations.isNumber(type) || type == Primitive.STR || defines(type, LESS)) {
            return null;
        }
        if (!(type instanceof StructType struct)) {
            return type;
        }
        for (StructType.Part part : struct.parts()) {
            Type unordered = unorderedPart(part.type());
            if (unordered != null) {
                return unordered;
            }
        }
        return null;
    }

    /** Whether {@code ==} only compares the value's own words, with no call and no count. */
    public boolean comparesAsWords(Type type) {
        if (defines(type, EQUAL)) {
            return false;
        }
        if (type instanceof StructType struct) {
            boolean plain = !struct.holdsReferences();
            for (StructType.Part part : struct.parts()) {
                plain = plain && comparesAsWords(part.type());
            }
            return plain;
        }
        return !(type.holdsReferences() || type.isInline()) || TypeRelations.isReference(type);
    }

    /**
     * Whether its derived {@code ==} and hash are compiled for it. The runtime compares any other enum by its
     * descriptor, which knows neither structs nor a type's own operator, and needs the value in a box.
     */
    public boolean comparesByParts(Type type) {
        if (!(type instanceof EnumType whole)) {
            return type instanceof StructType;
        }
        if (whole.registerForm() != null && whole.variants().size() <= MOST_VARIANTS_COMPILED) {
            return true;
        }
        Set<Type> seen = new HashSet<>();
        Deque<Type> work = new ArrayDeque<>(List.of(type));
        int instances = 0;
        while (!work.isEmpty()) {
            Type each = work.pop();
            if (each instanceof StructType || defines(each, EQUAL)) {
                return true;
            }
            if (each instanceof EnumType choice
                    && seen.add(choice)
                    && (choice.arguments().isEmpty() || instances++ < MOST_INSTANCES)) {
                for (EnumType.Variant variant : choice.variants()) {
                    work.addAll(variant.payload());
                }
            }
        }
        return false;
    }

    /** Whether a key of the type is hashed by its method. A class that compares by identity is hashed by that. */
    public boolean hasOwnHash(Type type, Span at) {
        boolean hashes = defines(type, "hash");
        if (!defines(type, EQUAL)) {
            return hashes && !(type instanceof ClassType);
        }
        if (!hashes) {
            throw new CompileError(
                    at,
                    type + " cannot be a key, since it has operator== but no hash",
                    "add fn hash(self) -> i64, which gives equal values the same answer");
        }
        return true;
    }
}
