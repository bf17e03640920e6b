package weft.jit.abi;

/** The runtime's constants that the compiler puts into data, apart from those of {@linkplain Descriptor descriptors}. */
public enum RuntimeConstant implements LibraryName.OfConstant {
    /** The count of an object that is never freed. */
    IMMORTAL("rt.IMMORTAL");

    private final String symbol;

    RuntimeConstant(String symbol) {
        this.symbol = symbol;
    }

    @Override
    public String symbol() {
        return symbol;
    }
}
