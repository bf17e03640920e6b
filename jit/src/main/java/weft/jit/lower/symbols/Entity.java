package weft.jit.lower.symbols;

import java.util.List;
import weft.jit.arm64.machine.Locations;
import weft.jit.code.Import;
import weft.jit.ir.Instruction;
import weft.jit.ir.ValueType;
import weft.jit.tree.Body;
import weft.jit.types.EnumType;
import weft.jit.types.Global;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Symbols;
import weft.jit.types.Type;

/**
 * Something that code or data can name. Its symbol depends on nothing but the thing itself, so it means the same in
 * the library's image and in every later process.
 */
public sealed interface Entity {
    String symbol();

    record Code(Routine routine) implements Entity {
        @Override
        public String symbol() {
            return routine.symbol();
        }
    }

    /** The body of a closure, which comes with the term that makes it. */
    record ClosureCode(Body body) implements Entity {
        @Override
        public String symbol() {
            return body.routine().symbol();
        }
    }

    /** The address that C is given for a routine. */
    record Thunk(Routine routine) implements Entity {
        @Override
        public String symbol() {
            return "thunk:" + routine.symbol();
        }
    }

    /** What a thunk runs: it takes arguments as C passes them. */
    record Adapter(Routine routine) implements Entity {
        @Override
        public String symbol() {
            return "callback:" + routine.symbol();
        }
    }

    /** The word that holds a C function's address. */
    record ImportSlot(Import target) implements Entity {
        public static ImportSlot of(Routine routine) {
            return of(routine, List.of());
        }

        public static ImportSlot of(Routine routine, List<Instruction> arguments) {
            long floats = 0;
            for (int i = 0; i < Math.min(arguments.size(), Long.SIZE); i++) {
                floats |= arguments.get(i).type() == ValueType.F64 ? 1L << i : 0;
            }
            floats = Long.bitCount(floats) > Locations.ARGUMENT_REGISTERS ? floats : 0;
            String library = routine.foreignLibrary();
            boolean floating = routine.type().result() == Primitive.F64;
            String symbol = "import:" + routine.name() + (floating ? ":f64" : "")
                    + (floats == 0 ? "" : ":" + Long.toHexString(floats));
            return new ImportSlot(new Import(
                    library.isEmpty() ? symbol : symbol + "@" + Symbols.escape(library),
                    library,
                    routine.name(),
                    floating,
                    floats));
        }

        @Override
        public String symbol() {
            return target.symbol();
        }
    }

    record GlobalCell(Global global) implements Entity {
        @Override
        public String symbol() {
            return global.symbol();
        }
    }

    record Text(String value) implements Entity {
        @Override
        public String symbol() {
            return Symbols.text(value);
        }
    }

    /** The one object of a variant that has no payload and is not null. */
    record StaticVariant(EnumType.Variant variant) implements Entity {
        @Override
        public String symbol() {
            return "value:" + variant.owner().symbol() + "." + variant.name();
        }
    }

    /** The function that makes the box of an enum's value from its leaves. */
    record Boxer(EnumType type) implements Entity {
        @Override
        public String symbol() {
            return "box:" + type.symbol();
        }
    }

    /** The one object of a closure that captures nothing. */
    record StaticClosure(Body body) implements Entity {
        @Override
        public String symbol() {
            return Symbols.bareClosure(body.routine().symbol());
        }
    }

    /** A {@code TypeInfo}. */
    sealed interface Descriptor extends Entity {}

    record TypeDescriptor(Type type) implements Descriptor {
        @Override
        public String symbol() {
            return "type:" + type.symbol();
        }
    }

    record VariantDescriptor(EnumType.Variant variant) implements Descriptor {
        @Override
        public String symbol() {
            return "variant:" + variant.owner().symbol() + "." + variant.name();
        }
    }

    record ClosureDescriptor(Body body) implements Descriptor {
        @Override
        public String symbol() {
            return "closure:" + body.routine().symbol();
        }
    }

    record CellDescriptor(Type content) implements Descriptor {
        @Override
        public String symbol() {
            return "cell:" + content.symbol();
        }
    }
}
