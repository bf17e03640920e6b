package weft.jit.check.pattern;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.tree.Operations;
import weft.jit.types.EnumType;
import weft.jit.types.Primitive;
import weft.jit.types.StructType;
import weft.jit.types.Symbols;
import weft.jit.types.Type;

/**
 * The values of a type, told apart by consecutive keys: an integer's value, a boolean's, or a variant's index. A struct
 * has the one key 0.
 */
record Domain(Type type, long first, long last) {
    /** Null for a type that no pattern but a wildcard covers. */
    static @Nullable Domain of(Type type) {
        if (Primitive.isInteger(type)) {
            int unused = Long.SIZE - Byte.SIZE * type.size();
            return unused == 0 || Primitive.isSigned(type)
                    ? new Domain(type, Long.MIN_VALUE >> unused, Long.MAX_VALUE >> unused)
                    : new Domain(type, 0, -1L >>> unused);
        }
        return switch (type) {
            case EnumType choice -> new Domain(type, 0, choice.variants().size() - 1);
            case StructType _ -> new Domain(type, 0, 0);
            default -> type == Primitive.BOOL ? new Domain(type, 0, 1) : null;
        };
    }

    /** The key of an integer's bits, and the other way round. An unsigned word's is offset so that keys compare signed. */
    static long key(Type type, long bits) {
        return Operations.isUnsignedWord(type) ? bits ^ Long.MIN_VALUE : bits;
    }

    List<Type> parts(long key) {
        return switch (type) {
            case EnumType choice -> choice.variants().get((int) key).payload();
            case StructType struct ->
                struct.parts().stream().map(StructType.Part::type).toList();
            default -> List.of();
        };
    }

    /** The value with this key and these parts, written as a pattern. */
    String written(long key, List<String> parts) {
        String list = "(" + String.join(", ", parts) + ")";
        return switch (type) {
            case EnumType choice -> choice.variants().get((int) key).name() + (parts.isEmpty() ? "" : list);
            case StructType struct -> (struct.isTuple() ? "" : Symbols.display(struct.declarationSymbol())) + list;
            default -> {
                if (type == Primitive.BOOL) {
                    yield Boolean.toString(key != 0);
                }
                yield Operations.isUnsignedWord(type) ? Long.toUnsignedString(key(type, key)) : Long.toString(key);
            }
        };
    }
}
