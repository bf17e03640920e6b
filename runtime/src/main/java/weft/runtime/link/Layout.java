package weft.runtime.link;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.util.Map;
import weft.jit.code.LayoutTable;
import weft.runtime.host.Memory;

/** The runtime's records and constants as its lx defines them, by the names that a {@link LayoutTable} gives them. */
public final class Layout {
    private final Map<String, Long> numbers;

    Layout(Map<String, Long> numbers) {
        this.numbers = numbers;
    }

    /** @throws LinkError if the runtime does not export it */
    public long constant(String name) {
        Long number = numbers.get(name);
        if (number == null) {
            throw new LinkError("the runtime does not export " + name);
        }
        return number;
    }

    public long size(String rawClass) {
        return constant(rawClass);
    }

    public long offset(String field) {
        return constant(field);
    }

    /** A 64-bit field of the record at {@code address}. */
    public long word(long address, String field) {
        return Memory.word(address + offset(field));
    }

    void setWord(long address, String field, long value) {
        Memory.ALL.set(JAVA_LONG, address + offset(field), value);
    }

    /** The choice whose name, after {@code prefix}, is that of a constant with this value. */
    public <E extends Enum<E>> E choice(String prefix, E[] choices, long value) {
        for (E choice : choices) {
            if (constant(prefix + choice.name()) == value) {
                return choice;
            }
        }
        throw new LinkError("no " + prefix + " constant that Java knows is " + value);
    }
}
