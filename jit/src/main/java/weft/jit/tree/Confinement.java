package weft.jit.tree;

import java.util.List;
import weft.jit.types.Field;
import weft.jit.types.Type;

/** What a module adds to the language's own rules of where values may go. */
public interface Confinement {
    Confinement NONE = new Confinement() {};

    /**
     * Whether the module keeps values of this type out of whatever is shared, so that code which is not known can link
     * one only to the other confined values that it is given. A type that reaches a confined one is confined.
     */
    default boolean confines(Type type) {
        return false;
    }

    /** Whether a field holds confined values without making its class confined. */
    default boolean guards(Field field) {
        return false;
    }

    /** Whether a class has such a field, or inherits one. */
    default boolean hasGuardedField(Type type) {
        return false;
    }

    /** The arguments that count as shared, whatever the callee does with them. */
    default List<Term> shared(Term.Call call) {
        return List.of();
    }
}
