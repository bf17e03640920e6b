package weft.jit.types;

/** The argument of a {@code const} type parameter. No value has this type. */
public record ConstantArgument(long value) implements Type {
    @Override
    public String symbol() {
        return Long.toString(value);
    }

    @Override
    public boolean counted() {
        return false;
    }

    @Override
    public String toString() {
        return symbol();
    }
}
