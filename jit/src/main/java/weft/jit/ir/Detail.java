package weft.jit.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an instruction says beyond its operands, its immediate and its symbol. */
public sealed interface Detail {
    /** How memory is read or written. The order matters only to atomic operations and fences. */
    record Access(Width width, Alias alias, Order order) implements Detail {}

    /**
     * The layout of an object that {@link Op#NEW} or {@link Op#MAKE} creates.
     *
     * @param size the object's bytes, header included
     * @param declared whether its class is a program's own, so that the program can count its instances
     * @param disposes whether its class has or inherits {@code dispose}
     * @param fields every field after the two header words, the counted ones in the order of their release
     */
    record Shape(int size, boolean declared, boolean disposes, List<Field> fields) implements Detail {
        public Shape {
            fields = List.copyOf(fields);
        }
    }

    /** @param counted whether the object owns a count of the reference there; a closure may only borrow one */
    record Field(int offset, Width width, boolean counted) {}

    /** What is known of a call's result. */
    enum Result implements Detail {
        NON_NULL
    }

    /** The types of the results of a call that has several. */
    record Results(List<ValueType> types) implements Detail {
        public Results {
            types = List.copyOf(types);
        }
    }

    /** The values, all different, for which an {@link Op#SWITCH} goes to each of its successors but the last. */
    record Cases(List<Long> values) implements Detail {
        /** A switch that reaches the back end becomes a jump table, so its values must lie within this many integers. */
        public static final int LARGEST_TABLE = 512;

        public Cases {
            values = List.copyOf(values);
        }

        /** The index of the successor that is taken for {@code value}. */
        public int edgeFor(long value) {
            int index = values.indexOf(value);
            return index < 0 ? values.size() : index;
        }
    }

    /** The instruction words of an {@link Op#EMIT}. */
    record Code(List<Word> words) implements Detail {
        public Code {
            words = List.copyOf(words);
        }
    }

    /** An instruction word. With a symbol it is a {@code b} or {@code bl} whose offset the linker fills in. */
    record Word(int bits, @Nullable String symbol) {}
}
