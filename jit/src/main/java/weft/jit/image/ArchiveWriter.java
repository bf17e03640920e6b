package weft.jit.image;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.jit.ir.Position;

/**
 * Writes what an {@link ArchiveReader} reads: whole 32-bit words, which a cold JVM reads much faster than anything shorter,
 * and after them a heap of bytes. Each distinct string and position is stored once, in a table.
 */
final class ArchiveWriter {
    private final Words words = new Words();
    private final Words stringTable = new Words();
    private final Words positionTable = new Words();
    private final ByteArrayOutputStream heap = new ByteArrayOutputStream();
    private final Map<String, Integer> strings = new HashMap<>();
    private final Map<Position, Integer> positions = new HashMap<>();

    ArchiveWriter word(int value) {
        words.add(value);
        return this;
    }

    ArchiveWriter words(int[] values) {
        word(values.length);
        for (int value : values) {
            word(value);
        }
        return this;
    }

    ArchiveWriter wide(long value) {
        return word((int) value).word((int) (value >> 32));
    }

    ArchiveWriter flag(boolean value) {
        return word(value ? 1 : 0);
    }

    ArchiveWriter constant(Enum<?> value) {
        return word(value.ordinal());
    }

    ArchiveWriter bytes(byte[] value) {
        store(value, words);
        return this;
    }

    ArchiveWriter string(String value) {
        return word(intern(value));
    }

    ArchiveWriter position(Position value) {
        return word(intern(value));
    }

    private int intern(String value) {
        if (!strings.containsKey(value)) {
            strings.put(value, strings.size());
            store(value.getBytes(StandardCharsets.UTF_8), stringTable);
        }
        return strings.get(value);
    }

    private int intern(Position value) {
        Integer known = positions.get(value);
        if (known != null) {
            return known;
        }
        int caller = value.inlinedAt() == null ? ArchiveReader.ABSENT : intern(value.inlinedAt());
        positionTable.add(intern(value.file()));
        positionTable.add(value.line());
        positionTable.add(intern(value.function()));
        positionTable.add(value.library() ? 1 : 0);
        positionTable.add(caller);
        positions.put(value, positions.size());
        return positions.size() - 1;
    }

    private void store(byte[] value, Words reference) {
        reference.add(heap.size());
        reference.add(value.length);
        heap.writeBytes(value);
    }

    byte[] finish() {
        int total = words.size + stringTable.size + positionTable.size;
        ByteBuffer out = ByteBuffer.allocate(ArchiveReader.HEADER_BYTES + total * Integer.BYTES + heap.size())
                .order(ByteOrder.LITTLE_ENDIAN);
        out.putInt(words.size).putInt(strings.size()).putInt(positions.size());
        for (Words part : List.of(words, stringTable, positionTable)) {
            for (int i = 0; i < part.size; i++) {
                out.putInt(part.items[i]);
            }
        }
        return out.put(heap.toByteArray()).array();
    }

    private static final class Words {
        int[] items = new int[256];
        int size;

        void add(int value) {
            if (size == items.length) {
                items = Arrays.copyOf(items, 2 * size);
            }
            items[size++] = value;
        }
    }
}
