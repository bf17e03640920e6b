package weft.jit.types;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The registers in which code holds an enum's payload. The variants share them, so there are as many of each kind as the
 * variant that needs most has.
 */
public record RegisterForm(int references, int words, int floats) {
    /** A function has eight results in integer registers, and an enum takes two of them for its tag and its box. */
    private static final int MOST_INTEGERS = 6;

    /** A struct with more scalars than this is not held in registers itself. */
    private static final int MOST_SCALARS = 8;

    /** Ends the search through generic enums that name ever larger instances of themselves. */
    private static final int MOST_TYPES_EXAMINED = 200;

    private static final RegisterForm EMPTY = new RegisterForm(0, 0, 0);
    private static final RegisterForm REFERENCE = new RegisterForm(1, 0, 0);
    private static final RegisterForm WORD = new RegisterForm(0, 1, 0);
    private static final RegisterForm FLOAT = new RegisterForm(0, 0, 1);

    /** Null for an enum that is recursive, or whose payloads do not fit. */
    static @Nullable RegisterForm of(EnumType type) {
        if (isRecursive(type)) {
            return null;
        }
        RegisterForm form = EMPTY;
        for (EnumType.Variant variant : type.variants()) {
            RegisterForm payload = EMPTY;
            for (Type part : variant.payload()) {
                payload = payload.plus(inRegisters(part));
            }
            form = form.covering(payload);
            if (payload.size() > MOST_SCALARS || form.references + form.words > MOST_INTEGERS) {
                return null;
            }
        }
        return form;
    }

    public int size() {
        return references + words + floats;
    }

    /** One that holds a list of itself counts too. Its values are the nodes of a tree, so nearly all are stored at once. */
    private static boolean isRecursive(EnumType type) {
        Set<Type> seen = new HashSet<>();
        List<Type> pending = new ArrayList<>(List.of(type));
        while (!pending.isEmpty() && !seen.contains(type) && seen.size() <= MOST_TYPES_EXAMINED) {
            for (Type inner : namedBy(pending.removeLast())) {
                if (seen.add(inner)) {
                    pending.add(inner);
                }
            }
        }
        return seen.contains(type) || seen.size() > MOST_TYPES_EXAMINED;
    }

    private static List<Type> namedBy(Type type) {
        List<Type> named = new ArrayList<>();
        if (type instanceof EnumType choice) {
            for (EnumType.Variant variant : choice.variants()) {
                named.addAll(variant.payload());
            }
        } else if (type instanceof DeclaredType declared) {
            named.addAll(declared.arguments());
        } else if (type instanceof ArrayType array) {
            named.add(array.element());
        }
        return named;
    }

    private static RegisterForm inRegisters(Type type) {
        RegisterForm inner = type instanceof EnumType choice ? choice.registerForm() : null;
        if (inner == null) {
            return inMemory(type);
        }
        return inner.plus(type.counted() ? WORD.plus(REFERENCE) : WORD);
    }

    private static RegisterForm inMemory(Type type) {
        if (type instanceof StructType struct) {
            RegisterForm form = EMPTY;
            for (StructType.Part part : struct.parts()) {
                form = form.plus(inMemory(part.type()));
            }
            return form;
        }
        if (type.isInline()) {
            return WORD.plus(WORD);
        }
        return type.counted() ? REFERENCE : type == Primitive.F64 ? FLOAT : WORD;
    }

    private RegisterForm plus(RegisterForm other) {
        return new RegisterForm(references + other.references, words + other.words, floats + other.floats);
    }

    private RegisterForm covering(RegisterForm other) {
        return new RegisterForm(
                Math.max(references, other.references), Math.max(words, other.words), Math.max(floats, other.floats));
    }
}
