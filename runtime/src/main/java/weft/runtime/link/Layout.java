package weft.runtime.link;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.util.Arrays;
import java.util.Map;
import weft.jit.abi.LibraryName;
import weft.jit.code.LayoutTable;
import weft.runtime.host.Memory;

/** The runtime's records and constants as its lx defines them, by the names that a {@link LayoutTable} gives them. */
public final class Layout {
    private final Map<String, Long> numbers;

    Layout(Map<String, Long> numbers) {
        this.numbers = numbers;
    }

    public long constant(LibraryName.OfConstant constant) {
        return number(constant);
    }

    public long size(LibraryName.OfClass rawClass) {
        return number(rawClass);
    }

    public long offset(LibraryName.OfField field) {
        return number(field);
    }

    /** A 64-bit field of the record at {@code address}. */
    public long word(long address, LibraryName.OfField field) {
        return Memory.word(address + offset(field));
    }

    void setWord(long address, LibraryName.OfField field, long value) {
        Memory.ALL.set(JAVA_LONG, address + offset(field), value);
    }

    /** The one of {@code choices} that has this value. */
    public <C extends LibraryName.OfConstant> C choice(C[] choices, long value) {
        for (C choice : choices) {
            if (constant(choice) == value) {
                return choice;
            }
        }
        throw new LinkError("none of " + Arrays.toString(choices) + " is " + value);
    }

    /** @throws LinkError if the runtime does not export it */
    private long number(LibraryName name) {
        Long number = numbers.get(name.symbol());
        if (number == null) {
            throw new LinkError("the runtime does not export " + name.symbol());
        }
        return number;
    }
}
