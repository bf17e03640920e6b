package weft.jit.abi;

/** The library's classes and enums that the compiler makes types of, or lays out in data. */
public enum RuntimeClass implements LibraryName.OfClass {
    OBJECT("Object"),
    OPTION("Option"),
    RESULT("Result"),
    FAILURE("Failure"),
    LIST("List"),
    MAP("Map"),
    PTR("rt.Ptr"),
    TYPE_INFO("rt.TypeInfo"),
    FIELD_INFO("rt.FieldInfo"),
    INTERFACE_INFO("rt.InterfaceInfo"),
    GLOBAL_CELL("rt.GlobalCell"),
    MAKER("rt.Maker");

    private final String symbol;

    RuntimeClass(String symbol) {
        this.symbol = symbol;
    }

    @Override
    public String symbol() {
        return symbol;
    }
}
