package weft.jit.pipeline;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Function;
import weft.jit.ir.Function.Flag;
import weft.jit.ir.Parser;
import weft.jit.ir.Printer;
import weft.jit.opt.analysis.Summary;

/**
 * A catalog as bytes that are searched in place: a slot count, an open hash table of offsets, and the entries. An
 * entry is its symbol, flags, size and stack need, and then the text form of its body or nothing.
 */
final class CatalogImage {
    private static final int UNWINDS = 1 << 30;
    private static final int ALLOCATES_RESULT = 1 << 29;
    private static final int NEVER_NULL = 1 << 28;

    private final ByteBuffer bytes;
    private final int slots;

    CatalogImage(ByteBuffer bytes) {
        this.bytes = bytes.slice();
        slots = this.bytes.getInt(0);
    }

    static byte[] write(Map<String, Catalog.Entry> entries) {
        int slots = Integer.highestOneBit(entries.size() + 1) * 4;
        int[] table = new int[slots];
        List<byte[]> records = new ArrayList<>();
        int offset = Integer.BYTES * (1 + slots);
        for (Map.Entry<String, Catalog.Entry> entry : entries.entrySet()) {
            int slot = firstSlot(entry.getKey(), slots);
            while (table[slot] != 0) {
                slot = (slot + 1) % slots;
            }
            table[slot] = offset;
            records.add(encode(entry.getKey(), entry.getValue()));
            offset += records.getLast().length;
        }
        ByteBuffer out = ByteBuffer.allocate(offset).putInt(slots);
        for (int start : table) {
            out.putInt(start);
        }
        for (byte[] record : records) {
            out.put(record);
        }
        return out.array();
    }

    private static byte[] encode(String symbol, Catalog.Entry entry) {
        Summary summary = entry.summary();
        Supplier<Function> body = summary.body();
        byte[] name = symbol.getBytes(StandardCharsets.UTF_8);
        byte[] text = (body == null ? "" : Printer.printWithPositions(body.get())).getBytes(StandardCharsets.UTF_8);
        int flags = (summary.unwinds() ? UNWINDS : 0)
                | (summary.allocatesResult() ? ALLOCATES_RESULT : 0)
                | (summary.neverNull() ? NEVER_NULL : 0);
        for (Flag flag : summary.flags()) {
            flags |= bit(flag);
        }
        ByteBuffer out = ByteBuffer.allocate(name.length + text.length + 5 * Integer.BYTES);
        out.putInt(name.length).put(name);
        out.putInt(flags).putInt(summary.size()).putInt(entry.stackNeed());
        return out.putInt(text.length).put(text).array();
    }

    @SuppressWarnings("EnumOrdinal") // An image is read only by the build that wrote it.
    private static int bit(Flag flag) {
        return 1 << flag.ordinal();
    }

    private static int firstSlot(String symbol, int slots) {
        return (symbol.hashCode() * 0x9e3779b1 >>> 8) % slots;
    }

    boolean holds(String symbol) {
        return offsetOf(symbol) != 0;
    }

    List<String> symbols() {
        List<String> symbols = new ArrayList<>();
        for (int slot = 0; slot < slots; slot++) {
            if (offsetIn(slot) != 0) {
                symbols.add(stringAt(offsetIn(slot)));
            }
        }
        return symbols;
    }

    Catalog.@Nullable Entry find(String symbol) {
        int start = offsetOf(symbol);
        if (start == 0) {
            return null;
        }
        int fields = start + Integer.BYTES + bytes.getInt(start);
        int bits = bytes.getInt(fields);
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        for (Flag flag : Flag.values()) {
            if ((bits & bit(flag)) != 0) {
                flags.add(flag);
            }
        }
        int text = fields + 3 * Integer.BYTES;
        Summary summary = new Summary(
                flags,
                (bits & UNWINDS) != 0,
                bytes.getInt(fields + Integer.BYTES),
                (bits & ALLOCATES_RESULT) != 0,
                (bits & NEVER_NULL) != 0,
                bytes.getInt(text) == 0 ? null : new Body(text));
        return new Catalog.Entry(summary, bytes.getInt(fields + 2 * Integer.BYTES));
    }

    private int offsetOf(String symbol) {
        int slot = firstSlot(symbol, slots);
        while (offsetIn(slot) != 0 && !stringAt(offsetIn(slot)).equals(symbol)) {
            slot = (slot + 1) % slots;
        }
        return offsetIn(slot);
    }

    private int offsetIn(int slot) {
        return bytes.getInt(Integer.BYTES * (1 + slot));
    }

    private String stringAt(int offset) {
        byte[] utf8 = new byte[bytes.getInt(offset)];
        bytes.get(offset + Integer.BYTES, utf8);
        return new String(utf8, StandardCharsets.UTF_8);
    }

    /** Parses a body when it is first inlined. */
    private final class Body implements Supplier<Function> {
        private final int offset;
        private @Nullable Function function;

        Body(int offset) {
            this.offset = offset;
        }

        @Override
        public Function get() {
            if (function == null) {
                function = Parser.parse(stringAt(offset)).getFirst();
            }
            return function;
        }
    }
}
