package weft.jit.types;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeClass;

/** A class or interface. Its shape is worked out when first needed, since classes may name each other. */
public final class ClassType implements DeclaredType {

    /** A raw class is a C struct, reached through an uncounted pointer. */
    public enum Kind {
        CLASS,
        INTERFACE,
        RAW
    }

    /**
     * What a class derives from.
     *
     * @param base null for a class that names none, which still converts to {@code Object}
     * @param interfaces all that it implements, inherited ones too
     */
    public record Ancestry(@Nullable ClassType base, List<ClassType> interfaces) {}

    /**
     * Where a class keeps its data.
     *
     * @param fields its own, in declaration order
     * @param size of an instance, with the header and inherited fields; a multiple of a word
     */
    public record Shape(List<Field> fields, int size) {}

    /** Works out the parts of a class on demand. */
    public interface Definition {
        Ancestry ancestry();

        Shape shape();

        List<ClassType> descendants();
    }

    private final String declarationSymbol;
    private final String symbol;
    private final Kind kind;
    private final boolean library;
    private final List<Type> arguments;
    private final Definition definition;

    public ClassType(
            String declarationSymbol, Kind kind, boolean library, List<Type> arguments, Definition definition) {
        this.declarationSymbol = declarationSymbol;
        this.symbol = Symbols.instance(declarationSymbol, arguments);
        this.kind = kind;
        this.library = library;
        this.arguments = arguments;
        this.definition = definition;
    }

    public Kind kind() {
        return kind;
    }

    /** False if the program declared it. */
    public boolean library() {
        return library;
    }

    @Override
    public String declarationSymbol() {
        return declarationSymbol;
    }

    @Override
    public List<Type> arguments() {
        return arguments;
    }

    public Definition definition() {
        return definition;
    }

    public @Nullable ClassType base() {
        return definition.ancestry().base();
    }

    public List<ClassType> interfaces() {
        return definition.ancestry().interfaces();
    }

    /** The classes, of those that there are so far, of which a value of this type may be an instance. */
    public List<ClassType> descendants() {
        return definition.descendants();
    }

    /** Its own fields, in declaration order. */
    public List<Field> fields() {
        return definition.shape().fields();
    }

    public int instanceSize() {
        return definition.shape().size();
    }

    /** The nearest field of that name, here or in a base class. */
    public @Nullable Field field(String name) {
        for (ClassType type = this; type != null; type = type.base()) {
            for (Field field : type.fields()) {
                if (field.name().equals(name)) {
                    return field;
                }
            }
        }
        return null;
    }

    /** Whether this is {@code Object}, the root of all counted classes and interfaces. */
    public boolean isRoot() {
        return isInstanceOf(RuntimeClass.OBJECT);
    }

    public boolean derivesFrom(ClassType other) {
        if (other.isRoot()) {
            return counted();
        }
        for (ClassType type = this; type != null; type = type.base()) {
            if (type == other) {
                return true;
            }
        }
        return interfaces().contains(other);
    }

    @Override
    public String symbol() {
        return symbol;
    }

    @Override
    public boolean counted() {
        return kind != Kind.RAW;
    }

    @Override
    public String toString() {
        return Symbols.display(symbol);
    }
}
