package weft.jit.image;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Position;

/**
 * Reads what an {@link ArchiveWriter} wrote. Its caches need no synchronisation: at worst, an immutable value is
 * decoded twice.
 */
final class ArchiveReader {
    static final int HEADER_BYTES = 3 * Integer.BYTES;
    static final int ABSENT = -1;
    private static final int STRING_WORDS = 2;
    private static final int POSITION_WORDS = 5;

    private final byte[] bytes;
    private final int[] words;
    private final int stringTable;
    private final int positionTable;
    private final int heap;
    private final @Nullable String[] strings;
    private final @Nullable Position[] positions;

    ArchiveReader(byte[] bytes) {
        this.bytes = bytes;
        IntBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        stringTable = in.get();
        strings = new String[in.get()];
        positions = new Position[in.get()];
        positionTable = stringTable + STRING_WORDS * strings.length;
        words = new int[positionTable + POSITION_WORDS * positions.length];
        in.get(words);
        heap = HEADER_BYTES + words.length * Integer.BYTES;
    }

    Cursor start() {
        return new Cursor();
    }

    private String stringAt(int index) {
        String string = strings[index];
        if (string == null) {
            int entry = stringTable + STRING_WORDS * index;
            string = new String(bytes, heap + words[entry], words[entry + 1], StandardCharsets.UTF_8);
            strings[index] = string;
        }
        return string;
    }

    private Position positionAt(int index) {
        Position position = positions[index];
        if (position == null) {
            int entry = positionTable + POSITION_WORDS * index;
            int caller = words[entry + 4];
            position = new Position(
                    stringAt(words[entry]),
                    words[entry + 1],
                    stringAt(words[entry + 2]),
                    words[entry + 3] != 0,
                    caller == ABSENT ? null : positionAt(caller));
            positions[index] = position;
        }
        return position;
    }

    /** Reads values in the order in which they were written. */
    final class Cursor {
        private int offset;

        Cursor copy() {
            Cursor copy = new Cursor();
            copy.offset = offset;
            return copy;
        }

        int word() {
            return words[offset++];
        }

        int[] words() {
            int length = word();
            offset += length;
            return Arrays.copyOfRange(words, offset - length, offset);
        }

        long wide() {
            return (words[offset++] & 0xffffffffL) | (long) words[offset++] << 32;
        }

        boolean flag() {
            return words[offset++] != 0;
        }

        byte[] bytes() {
            int start = heap + word();
            return Arrays.copyOfRange(bytes, start, start + word());
        }

        String string() {
            return stringAt(words[offset++]);
        }

        /** What {@link #bytes} would answer, without the copy. */
        ByteBuffer slice() {
            return ByteBuffer.wrap(bytes, heap + word(), word());
        }

        Position position() {
            return positionAt(words[offset++]);
        }
    }
}
