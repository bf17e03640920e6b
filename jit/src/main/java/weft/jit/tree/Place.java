package weft.jit.tree;

import weft.jit.types.Field;
import weft.jit.types.Global;
import weft.jit.types.Type;

/** Somewhere that a value is kept. Using a null object or an index out of range panics. */
public sealed interface Place {
    Type type();

    record OfLocal(Local local) implements Place {
        @Override
        public Type type() {
            return local.type();
        }
    }

    record OfGlobal(Global global) implements Place {
        @Override
        public Type type() {
            return global.type();
        }
    }

    record OfField(Term object, Field field) implements Place {
        @Override
        public Type type() {
            return field.type();
        }
    }

    record OfElement(Term array, Term index, Type type) implements Place {}
}
