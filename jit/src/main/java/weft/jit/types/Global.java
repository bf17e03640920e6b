package weft.jit.types;

/** A top-level variable. */
public final class Global {
    private final String symbol;
    private final Type type;
    private final long initialBits;
    private boolean needsCell;
    private boolean reassigned;

    public Global(String symbol, Type type, long initialBits) {
        this.symbol = symbol;
        this.type = type;
        this.initialBits = initialBits;
    }

    public String symbol() {
        return symbol;
    }

    public Type type() {
        return type;
    }

    /** What its cell holds before any code runs. */
    public long initialBits() {
        return initialBits;
    }

    /** False if only a script's top-level code names it, and never by address: it can then be a local there. */
    public boolean needsCell() {
        return needsCell;
    }

    public void requireCell() {
        needsCell = true;
    }

    /** False if only its declaration ever stores to it. What it holds then lives as long as the program. */
    public boolean reassigned() {
        return reassigned;
    }

    public void markReassigned() {
        reassigned = true;
    }

    @Override
    public String toString() {
        return Symbols.display(symbol);
    }
}
