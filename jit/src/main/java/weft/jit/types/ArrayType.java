package weft.jit.types;

/** {@code element[]}. */
public record ArrayType(Type element) implements Type {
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
