package weft.jit.tree;

import java.util.List;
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

    /** Notes that it is assigned, if it is a variable or a part of one. */
    default void markReassigned() {
        if (root() instanceof OfLocal(Local local)) {
            local.markReassigned();
        } else if (root() instanceof OfGlobal(Global global)) {
            global.markReassigned();
        }
    }

    /** Keeps it in memory, so that it has an address. */
    default Place inMemory() {
        if (root() instanceof OfLocal(Local local)) {
            local.markAddressed();
        } else if (root() instanceof OfGlobal(Global global)) {
            global.requireCell();
            global.markReassigned();
        }
        return this;
    }

    /** The same place with its operands in temporaries, so that it can be named twice. */
    default Place withOperandsHeld(List<Step> steps) {
        return switch (this) {
            case OfField it -> new OfField(Local.hold(it.object(), steps), it.field());
            case OfElement it -> new OfElement(Local.hold(it.array(), steps), Local.hold(it.index(), steps), it.type());
            case OfPart it -> new OfPart(it.whole().withOperandsHeld(steps), it.part());
            case OfLocal _, OfGlobal _ -> this;
        };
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
