package weft.jit.types;

import java.util.List;
import java.util.StringJoiner;

/** The type of a closure, or of a named function used as a value. */
public record FunctionType(List<Parameter> parameters, Type result) implements Type {
    /** What one parameter takes. */
    public record Parameter(Type type, boolean ref) {}

    @Override
    public String symbol() {
        StringJoiner text = new StringJoiner(",", "fn(", result == Primitive.VOID ? ")" : ")->" + result.symbol());
        for (Parameter parameter : parameters) {
            text.add(
                    parameter.ref()
                            ? "ref:" + parameter.type().symbol()
                            : parameter.type().symbol());
        }
        return text.toString();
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
