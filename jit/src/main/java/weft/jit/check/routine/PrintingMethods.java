package weft.jit.check.routine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.check.typing.Methods;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.Field;
import weft.jit.types.Routine;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** The {@code to_str} methods of structs and enums, which the runtime calls through descriptors. */
public final class PrintingMethods {
    /** A generic type can expand without end. */
    private static final int MOST_TYPES = 500;

    private final Methods methods;
    private final ClassTables classTables;

    public PrintingMethods(Methods methods, ClassTables classTables) {
        this.methods = methods;
        this.classTables = classTables;
    }

    public @Nullable Routine of(Type type) {
        return type instanceof StructType || type instanceof EnumType
                ? classTables.toStr(methods.find(type, "to_str"))
                : null;
    }

    /** Those that printing a value of the type may call, leaving out the fields of subclasses. */
    public List<Routine> within(Type root) {
        List<Routine> found = new ArrayList<>();
        Set<Type> seen = new HashSet<>();
        Deque<Type> work = new ArrayDeque<>(List.of(root));
        while (!work.isEmpty() && seen.size() < MOST_TYPES) {
            Type type = work.pop();
            if (!seen.add(type)) {
                continue;
            }
            Routine own = of(type);
            if (own != null) {
                found.add(own);
            } else {
                addContents(type, work);
            }
        }
        return found;
    }

    private static void addContents(Type type, Deque<Type> work) {
        switch (type) {
            case ArrayType array -> work.add(array.element());
            case StructType struct -> {
                for (StructType.Part part : struct.parts()) {
                    work.add(part.type());
                }
            }
            case EnumType choice -> {
                for (EnumType.Variant variant : choice.variants()) {
                    work.addAll(variant.payload());
                }
            }
            // Of the library's classes only the collections show what they hold, which is of their type arguments.
            case ClassType object -> {
                if (object.library()) {
                    work.addAll(object.arguments());
                    return;
                }
                for (Field field : object.fields()) {
                    work.add(field.type());
                }
                if (object.base() != null) {
                    work.add(object.base());
                }
            }
            default -> {}
        }
    }
}
