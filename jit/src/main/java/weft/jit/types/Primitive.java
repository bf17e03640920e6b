package weft.jit.types;

/** The built-in types that have no parts. */
public enum Primitive implements Type {
    I8("i8", 1),
    I16("i16", 2),
    I32("i32", 4),
    I64("i64", 8),
    U8("u8", 1),
    U16("u16", 2),
    U32("u32", 4),
    U64("u64", 8),
    UPTR("uptr", 8),
    BOOL("bool", 1),
    F64("f64", 8),
    STR("str", 8),
    VOID("void", 0),
    /** Of the literal {@code null}, before it is converted. */
    NULL("null", 8);

    private final String spelling;
    private final int size;

    Primitive(String spelling, int size) {
        this.spelling = spelling;
        this.size = size;
    }

    public static boolean isInteger(Type type) {
        return type instanceof Primitive primitive && primitive.compareTo(UPTR) <= 0;
    }

    public static boolean isSigned(Type type) {
        return type instanceof Primitive primitive && primitive.compareTo(I64) <= 0;
    }

    @Override
    public String symbol() {
        return spelling;
    }

    @Override
    public boolean counted() {
        return this == STR;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
