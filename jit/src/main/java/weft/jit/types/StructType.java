package weft.jit.types;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A struct or a tuple: a value made of parts, which lie in memory in order, each at its own alignment. Two tuple types
 * are equal if their parts' types are. A declared struct is equal only to itself.
 */
public final class StructType implements DeclaredType {
    private static final String TUPLE = "()";

    /** The tuple with no parts. It is the type of a variable, field or element whose type argument is {@code void}. */
    public static final StructType UNIT = tuple(List.of());

    /**
     * A field of a struct, or a part of a tuple, whose name is its index.
     *
     * @param offset in bytes, from the start of the value
     */
    public record Part(StructType owner, String name, int index, Type type, int offset) {}

    /** A field as it is declared. */
    public record Member(String name, Type type) {}

    /** Works out a declared struct on demand, since types may name each other. */
    public interface Definition {
        /** In the order of declaration. None of them contains the struct itself. */
        List<Member> members();

        /** All that it names, and those that they extend. */
        List<ClassType> interfaces();
    }

    private record Layout(List<Part> parts, int size, int alignment, boolean holdsReferences) {}

    private final String declarationSymbol;
    private final String symbol;
    private final List<Type> arguments;
    private final @Nullable Definition definition;
    private @Nullable Layout layout;

    private StructType(String declarationSymbol, String symbol, List<Type> arguments, @Nullable Definition definition) {
        this.declarationSymbol = declarationSymbol;
        this.symbol = symbol;
        this.arguments = arguments;
        this.definition = definition;
    }

    public static StructType declared(String declarationSymbol, List<Type> arguments, Definition definition) {
        return new StructType(declarationSymbol, Symbols.instance(declarationSymbol, arguments), arguments, definition);
    }

    public static StructType tuple(List<Type> parts) {
        StringJoiner symbol = new StringJoiner(",", "(", ")");
        for (Type part : parts) {
            symbol.add(part.symbol());
        }
        return new StructType(TUPLE, symbol.toString(), List.copyOf(parts), null);
    }

    public boolean isTuple() {
        return definition == null;
    }

    /** Null for a tuple. */
    public @Nullable Definition definition() {
        return definition;
    }

    @Override
    public String declarationSymbol() {
        return declarationSymbol;
    }

    /** For a tuple, the types of its parts. */
    @Override
    public List<Type> arguments() {
        return arguments;
    }

    public List<ClassType> interfaces() {
        return definition == null ? List.of() : definition.interfaces();
    }

    public List<Part> parts() {
        return layout().parts();
    }

    public @Nullable Part part(String name) {
        for (Part part : parts()) {
            if (part.name().equals(name)) {
                return part;
            }
        }
        return null;
    }

    /** A multiple of its alignment, and so also the stride of an array of them. It is 0 if there are no parts. */
    @Override
    public int size() {
        return layout().size();
    }

    @Override
    public int alignment() {
        return layout().alignment();
    }

    @Override
    public boolean holdsReferences() {
        return layout().holdsReferences();
    }

    private Layout layout() {
        if (layout == null) {
            layout = layOut();
        }
        return layout;
    }

    private Layout layOut() {
        List<Part> parts = new ArrayList<>();
        int end = 0;
        int alignment = 1;
        boolean holdsReferences = false;
        for (Member member : members()) {
            Type type = member.type();
            int offset = Type.align(end, type.alignment());
            parts.add(new Part(this, member.name(), parts.size(), type, offset));
            end = Math.addExact(offset, type.size());
            alignment = Math.max(alignment, type.alignment());
            holdsReferences |= type.holdsReferences();
        }
        return new Layout(List.copyOf(parts), Type.align(end, alignment), alignment, holdsReferences);
    }

    private List<Member> members() {
        if (definition != null) {
            return definition.members();
        }
        List<Member> members = new ArrayList<>();
        for (Type type : arguments) {
            members.add(new Member(Integer.toString(members.size()), type));
        }
        return members;
    }

    @Override
    public String symbol() {
        return symbol;
    }

    @Override
    public boolean isInline() {
        return true;
    }

    @Override
    public boolean counted() {
        return false;
    }

    @Override
    public boolean equals(Object other) {
        return other == this
                || (isTuple()
                        && other instanceof StructType that
                        && that.isTuple()
                        && arguments.equals(that.arguments));
    }

    @Override
    public int hashCode() {
        return symbol.hashCode();
    }

    @Override
    public String toString() {
        return Symbols.display(symbol);
    }
}
