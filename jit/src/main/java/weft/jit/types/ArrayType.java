package weft.jit.types;

/** {@code element[]}. */
public record ArrayType(Type element) implements Type {
    /** Where an array keeps its length. A string is laid out in the same way. */
    public static final int LENGTH = ClassType.HEADER;

    /** Where its elements start. */
    public static final int ELEMENTS = LENGTH + WORD;

    @Override
    public String symbol() {
        return element instanceof FunctionType ? "(" + element.symbol() + ")[]" : element.symbol() + "[]";
    }

    @Override
    public boolean counted() {
        return true;
    }

    @Override
    public String toString() {
        return Symbols.display(symbol());
    }
}
