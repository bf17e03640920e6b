package weft.jit.check.typing;

import java.util.List;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.FunctionType;
import weft.jit.types.Primitive;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** The kinds of type, and how types relate to each other. */
public final class TypeRelations {

    private TypeRelations() {}

    public static boolean isSubtype(Type type, Type of) {
        return type.equals(of) || (type instanceof ClassType a && of instanceof ClassType b && a.derivesFrom(b));
    }

    /** Whether a type meets a {@code where}. A struct meets its interfaces, although it does not convert to them. */
    static boolean satisfies(Type type, Type bound) {
        return isSubtype(type, bound)
                || (type instanceof StructType struct && struct.interfaces().contains(bound));
    }

    /** Whether values are compared by identity, and may be null. */
    public static boolean isReference(Type type) {
        return type instanceof ClassType
                || type instanceof ArrayType
                || type instanceof FunctionType
                || type == Primitive.NULL;
    }

    public static boolean isRaw(Type type) {
        return type instanceof ClassType && !type.counted();
    }

    public static boolean isIntegral(Type type) {
        return Primitive.isInteger(type) || type == Primitive.BOOL;
    }

    public static boolean isNumber(Type type) {
        return isIntegral(type) || type == Primitive.F64;
    }

    /** The type in which arithmetic on two numbers is done. */
    public static Primitive arithmetic(Type a, Type b) {
        for (Primitive wide : List.of(Primitive.F64, Primitive.UPTR, Primitive.U64)) {
            if (a == wide || b == wide) {
                return wide;
            }
        }
        return Primitive.I64;
    }

    /** Whether some object could be of both types. */
    public static boolean mayOverlap(Type type, ClassType target) {
        return type instanceof ClassType source
                && source.counted()
                && target.counted()
                && (source.derivesFrom(target)
                        || target.derivesFrom(source)
                        || source.kind() == ClassType.Kind.INTERFACE
                        || target.kind() == ClassType.Kind.INTERFACE);
    }
}
