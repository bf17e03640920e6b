package weft.jit.lower.layout;

import java.util.ArrayList;
import java.util.List;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;
import weft.jit.types.EnumType;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/**
 * Which scalars of the IR, its <i>leaves</i>, stand for a value of each type: in registers, in calls and in memory. A
 * struct has the leaves of its parts, in order. Most enums have {@linkplain EnumLeaves several in registers}. Any other type has one.
 */
public final class Scalars {
    /** As many as a call can answer in registers, whatever their types. */
    private static final int MOST_LEAVES_IN_REGISTERS = 8;

    /**
     * One scalar of a value.
     *
     * @param type never a struct, unless the leaf is the address of a {@linkplain #isLarge large} one
     * @param offset in memory, from the start of the value
     */
    public record Leaf(Type type, int offset, Width width) {
        public ValueType valueType() {
            return width.type();
        }
    }

    private Scalars() {}

    /** Whether its values stay in memory. Code holds the address of a copy in a frame, which never changes. */
    public static boolean isLarge(Type type) {
        return type instanceof StructType
                && (type.size() > MOST_LEAVES_IN_REGISTERS * Type.WORD
                        || inMemory(type).size() > MOST_LEAVES_IN_REGISTERS);
    }

    /** The scalars by which code holds a value. A void, which only generic code has, is a word that is always zero. */
    public static List<Leaf> leaves(Type type) {
        if (EnumLeaves.has(type)) {
            return EnumLeaves.of((EnumType) type);
        }
        return type instanceof StructType && !isLarge(type) ? inMemory(type) : List.of(new Leaf(type, 0, width(type)));
    }

    /** Whether code holds its values as anything but one plain scalar, which is all that C and instruction words can take. */
    public static boolean isCompound(Type type) {
        return type instanceof StructType || EnumLeaves.has(type);
    }

    /** A {@linkplain #isCompound compound} type, for a message. */
    public static String describe(Type type) {
        return (type instanceof EnumType ? "the enum " : "the struct ") + type;
    }

    /** A type whose leaves are those that {@code type} has in memory, or as a part of a struct. */
    public static Type stored(Type type) {
        return EnumLeaves.has(type) ? StructType.tuple(List.of(type)) : type;
    }

    /** The leaves of a stored value that has whole words to itself. A narrow scalar then fills its word. */
    public static List<Leaf> leavesInWords(Type type) {
        return type.isInline() ? leaves(stored(type)) : List.of(new Leaf(type, 0, Width.of(valueType(type))));
    }

    /** The room that a value takes where it has whole words to itself. */
    public static int bytesInWords(Type type) {
        return type.isInline() ? Type.align(type.size(), Type.WORD) : Type.WORD;
    }

    /** Every scalar that a value has in memory, however many there are. */
    public static List<Leaf> inMemory(Type type) {
        List<Leaf> leaves = new ArrayList<>();
        addInMemory(type, 0, leaves);
        return leaves;
    }

    private static void addInMemory(Type type, int offset, List<Leaf> leaves) {
        if (type.size() == 0) {
            return;
        }
        if (type instanceof StructType struct) {
            for (StructType.Part part : struct.parts()) {
                addInMemory(part.type(), offset + part.offset(), leaves);
            }
        } else if (type.isInline()) {
            for (int at = 0; at < type.size(); at += Type.WORD) {
                leaves.add(new Leaf(Primitive.U64, offset + at, Width.I64));
            }
        } else {
            leaves.add(new Leaf(type, offset, width(type)));
        }
    }

    /** Of a list with one item for each leaf of a struct that is not large, the items of one part. */
    public static <T> List<T> ofPart(List<T> items, StructType.Part part) {
        int first = 0;
        for (StructType.Part earlier : part.owner().parts().subList(0, part.index())) {
            first += inMemory(earlier.type()).size();
        }
        return items.subList(first, first + inMemory(part.type()).size());
    }

    /** Whether the word that {@code give} makes of a value is a box that holds it. */
    public static boolean isBoxed(Type type) {
        return type.isInline();
    }

    /** Of a type that has one leaf. */
    public static ValueType valueType(Type type) {
        return type.counted() ? ValueType.REF : type == Primitive.F64 ? ValueType.F64 : ValueType.I64;
    }

    public static List<ValueType> valueTypes(Type type) {
        List<ValueType> types = new ArrayList<>();
        for (Leaf leaf : leaves(type)) {
            types.add(leaf.valueType());
        }
        return types;
    }

    /** What a call answers in registers. */
    public static List<ValueType> resultTypes(Type type) {
        return type == Primitive.VOID || isLarge(type) ? List.of() : valueTypes(type);
    }

    /** Of a type that has one leaf. */
    public static Width width(Type type) {
        if (!(type instanceof Primitive primitive)) {
            return Width.of(valueType(type));
        }
        return switch (primitive) {
            case I8 -> Width.I8;
            case I16 -> Width.I16;
            case I32 -> Width.I32;
            case U8, BOOL -> Width.U8;
            case U16 -> Width.U16;
            case U32 -> Width.U32;
            case F64 -> Width.F64;
            case STR -> Width.REF;
            case I64, U64, UPTR, VOID, NULL -> Width.I64;
        };
    }

    /** What a routine takes: its closure if it has one, each of its parameters, and where to put a large result. */
    public static List<ValueType> parameterTypes(Routine routine) {
        List<ValueType> words = new ArrayList<>();
        if (routine.is(Routine.Trait.CLOSURE)) {
            words.add(ValueType.REF);
        }
        for (FunctionType.Parameter parameter : routine.type().parameters()) {
            words.addAll(ofParameter(parameter.type(), parameter.ref()));
        }
        if (isLarge(routine.type().result())) {
            words.add(ValueType.I64);
        }
        return words;
    }

    /**
     * What one parameter or capture is passed as. A {@code ref} is the address of a slot. If the slot holds
     * references, the object that owns it follows, since a store must know whether that object is shared.
     */
    public static List<ValueType> ofParameter(Type type, boolean ref) {
        if (!ref) {
            return valueTypes(type);
        }
        return type.holdsReferences() ? List.of(ValueType.I64, ValueType.REF) : List.of(ValueType.I64);
    }
}
