package weft.jit.abi;

/** The runtime's globals that compiled data refers to. */
public enum RuntimeGlobal implements LibraryName.OfGlobal {
    /** Turns the cycle collector on. The descriptor of a type that closes a cycle points to it. */
    MAY_FORM_CYCLES("rt.may_form_cycles", "i64");

    private final String symbol;
    private final String type;

    RuntimeGlobal(String symbol, String type) {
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
