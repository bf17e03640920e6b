package weft.jit.tree;

import java.util.List;
import weft.jit.types.Field;
import weft.jit.types.Type;

/**
 * A module's rules about which objects must stay with the code that made them. Descriptors carry them to the runtime,
 * and the points-to analysis tracks such objects so that the module can check its rules.
 */
public interface Confinement {
    /** Not a lambda, which the AOT cache would leave out because this interface has an initialiser. */
    Confinement NONE = new Confinement() {
        @Override
        public boolean confines(Type type) {
            return false;
        }
    };

    /**
     * Whether values of this type are never reachable from shared objects. Code that is not known can then store one
     * only in the other confined values that it is given. A type that reaches a confined one is confined.
     */
    boolean confines(Type type);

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
