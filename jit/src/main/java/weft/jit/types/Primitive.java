package weft.jit.types;

/** The built-in types that have no parts. */
public enum Primitive implements Type {
    I8("i8", 1, Kind.SIGNED),
    I16("i16", 2, Kind.SIGNED),
    I32("i32", 4, Kind.SIGNED),
    I64("i64", 8, Kind.SIGNED),
    U8("u8", 1, Kind.UNSIGNED),
    U16("u16", 2, Kind.UNSIGNED),
    U32("u32", 4, Kind.UNSIGNED),
    U64("u64", 8, Kind.UNSIGNED),
    UPTR("uptr", 8, Kind.UNSIGNED),
    BOOL("bool", 1, Kind.OTHER),
    F64("f64", 8, Kind.OTHER),
    STR("str", 8, Kind.OTHER),
    VOID("void", 0, Kind.OTHER),
    /** Of the literal {@code null}, before it is converted. */
    NULL("null", 8, Kind.OTHER);

    private enum Kind {
        SIGNED,
        UNSIGNED,
        OTHER
    }

    private final String spelling;
    private final int size;
    private final Kind kind;

    Primitive(String spelling, int size, Kind kind) {
        this.kind = kind;
        this.spelling = spelling;
        this.size = size;
    }

    public static boolean isInteger(Type type) {
        return type instanceof Primitive primitive && primitive.kind != Kind.OTHER;
    }

    public static boolean isSigned(Type type) {
        return type instanceof Primitive primitive && primitive.kind == Kind.SIGNED;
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
