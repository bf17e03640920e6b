package weft.jit.abi;

/** The parts of the runtime's {@code TypeInfo}, which the compiler fills in for each type. {@code objects.lx} describes them. */
public final class Descriptor {
    private Descriptor() {}

    /** The values of {@link Field#KIND}. */
    public enum Kind implements LibraryName.OfConstant {
        SIGNED("rt.KIND_SIGNED"),
        UNSIGNED("rt.KIND_UNSIGNED"),
        BOOL("rt.KIND_BOOL"),
        FLOAT("rt.KIND_FLOAT"),
        STR("rt.KIND_STR"),
        ARRAY("rt.KIND_ARRAY"),
        CLASS("rt.KIND_CLASS"),
        INTERFACE("rt.KIND_INTERFACE"),
        PLAIN_ENUM("rt.KIND_PLAIN_ENUM"),
        ENUM("rt.KIND_ENUM"),
        VARIANT("rt.KIND_VARIANT"),
        CLOSURE("rt.KIND_CLOSURE"),
        CELL("rt.KIND_CELL"),
        STRUCT("rt.KIND_STRUCT"),
        OPTION("rt.KIND_OPTION");

        private final String symbol;

        Kind(String symbol) {
            this.symbol = symbol;
        }

        @Override
        public String symbol() {
            return symbol;
        }
    }

    /** The bits of {@link Field#FLAGS}. */
    public enum Flag implements LibraryName.OfConstant {
        DECLARED("rt.TYPE_DECLARED"),
        COUNTED("rt.TYPE_COUNTED"),
        HOLDS_REFERENCES("rt.TYPE_HOLDS_REFERENCES"),
        MAY_CYCLE("rt.TYPE_MAY_CYCLE"),
        CONFINED("rt.TYPE_CONFINED");

        private final String symbol;

        Flag(String symbol) {
            this.symbol = symbol;
        }

        @Override
        public String symbol() {
            return symbol;
        }
    }

    /** The fields of a {@code TypeInfo}, and of the records in its lists. */
    public enum Field implements LibraryName.OfField {
        KIND("rt.TypeInfo.kind", "u32"),
        FLAGS("rt.TypeInfo.flags", "u32"),
        SIZE("rt.TypeInfo.size", "i64"),
        NAME("rt.TypeInfo.name", "uptr"),
        PARENT("rt.TypeInfo.parent", "TypeInfo"),
        ELEMENT("rt.TypeInfo.element", "TypeInfo"),
        DISPOSE("rt.TypeInfo.dispose", "uptr"),
        TO_STR("rt.TypeInfo.to_str", "uptr"),
        FIELD_COUNT("rt.TypeInfo.field_count", "i64"),
        FIELDS("rt.TypeInfo.fields", "uptr"),
        REFERENCE_COUNT("rt.TypeInfo.reference_count", "i64"),
        REFERENCES("rt.TypeInfo.references", "Ptr<u32>"),
        VARIANT_COUNT("rt.TypeInfo.variant_count", "i64"),
        VARIANTS("rt.TypeInfo.variants", "Ptr<TypeInfo>"),
        TAG("rt.TypeInfo.tag", "i64"),
        INTERFACE_COUNT("rt.TypeInfo.interface_count", "i64"),
        INTERFACES("rt.TypeInfo.interfaces", "uptr"),
        FIELD_INFO_NAME("rt.FieldInfo.name", "uptr"),
        FIELD_INFO_OFFSET("rt.FieldInfo.offset", "i64"),
        FIELD_INFO_TYPE("rt.FieldInfo.type", "TypeInfo"),
        INTERFACE_INFO_TYPE("rt.InterfaceInfo.type", "TypeInfo"),
        INTERFACE_INFO_METHODS("rt.InterfaceInfo.methods", "uptr");

        private final String symbol;
        private final String type;

        Field(String symbol, String type) {
            this.symbol = symbol;
            this.type = type;
        }

        @Override
        public String symbol() {
            return symbol;
        }

        @Override
        public String type() {
            return type;
        }
    }
}
