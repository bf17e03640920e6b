package weft.jit.check.typing;

import java.util.LinkedHashMap;
import java.util.Map;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** The constants that follow the name of a number type, such as {@code i64.MAX} and {@code f64.NAN}. */
public final class NumberConstants {
    /** A value's bits, and what {@code :help} says of it. */
    public record Constant(long bits, String doc) {}

    private NumberConstants() {}

    public static Map<String, Constant> of(Type type) {
        Map<String, Constant> constants = new LinkedHashMap<>();
        if (type == Primitive.F64) {
            constants.put("INF", new Constant(Double.doubleToLongBits(Double.POSITIVE_INFINITY), "Positive infinity."));
            constants.put("NAN", new Constant(Double.doubleToLongBits(Double.NaN), "Not a number. It equals nothing."));
        } else if (Primitive.isInteger(type) && type != Primitive.BOOL) {
            boolean signed = Primitive.isSigned(type);
            long largest = -1L >>> (Long.SIZE - Byte.SIZE * type.size() + (signed ? 1 : 0));
            constants.put("MIN", new Constant(signed ? ~largest : 0, "The smallest value of the type."));
            constants.put("MAX", new Constant(largest, "The largest value of the type."));
        }
        return constants;
    }
}
