package weft.jit.pipeline;

import java.util.List;
import weft.jit.ir.Position;

/** Functions without a stack check call each other in a cycle, so nothing bounds the stack that they use. */
public final class UncheckedRecursion extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<String> symbols;
    private final transient Position position;

    UncheckedRecursion(List<String> symbols, Position position) {
        super("unchecked functions must not recurse: " + String.join(" -> ", symbols));
        this.symbols = List.copyOf(symbols);
        this.position = position;
    }

    /** The cycle, from a function back to itself. */
    public List<String> symbols() {
        return symbols;
    }

    /** Where the first of them is declared. */
    public Position position() {
        return position;
    }
}
