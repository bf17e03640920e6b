package weft.jit.lower.layout;

import java.util.ArrayList;
import java.util.List;
import weft.jit.ir.ValueType;
import weft.jit.ir.Width;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * Which scalar values of the IR stand for a value of each type, in registers and in calls. Each type has one, and a
 * {@code ref} has one or two.
 */
public final class Scalars {
    private Scalars() {}

    /** A variable or argument of type void, which only generic code has, is a word that is always zero. */
    public static ValueType valueType(Type type) {
        return type.counted() ? ValueType.REF : type == Primitive.F64 ? ValueType.F64 : ValueType.I64;
    }

    public static ValueType resultType(Type type) {
        return type == Primitive.VOID ? ValueType.VOID : valueType(type);
    }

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

    /** What a routine takes: its closure if it has one, then each of its parameters. */
    public static List<ValueType> parameterTypes(Routine routine) {
        List<ValueType> words = new ArrayList<>();
        if (routine.is(Routine.Trait.CLOSURE)) {
            words.add(ValueType.REF);
        }
        for (FunctionType.Parameter parameter : routine.type().parameters()) {
            words.addAll(ofParameter(parameter.type(), parameter.ref()));
        }
        return words;
    }

    /**
     * What one parameter or capture is passed as. A {@code ref} is the address of a slot. If the slot holds a
     * reference, the object that owns it follows, since a store must know whether that object is shared.
     */
    public static List<ValueType> ofParameter(Type type, boolean ref) {
        if (!ref) {
            return List.of(valueType(type));
        }
        return type.counted() ? List.of(ValueType.I64, ValueType.REF) : List.of(ValueType.I64);
    }
}
