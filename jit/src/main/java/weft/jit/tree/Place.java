package weft.jit.tree;

import weft.jit.types.Field;
import weft.jit.types.Global;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** Somewhere that a value is kept. Using a null object or an index out of range panics. */
public sealed interface Place {
    Type type();

    /** The variable, field or element that this is, or is a part of at any depth. */
    default Place root() {
        return this instanceof OfPart inner ? inner.whole().root() : this;
    }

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

    /** A part of the struct or tuple that another place holds. */
    record OfPart(Place whole, StructType.Part part) implements Place {
        @Override
        public Type type() {
            return part.type();
        }

        /** Its distance in bytes from the start of its root. */
        public int offset() {
            return part.offset() + (whole instanceof OfPart outer ? outer.offset() : 0);
        }
    }
}
