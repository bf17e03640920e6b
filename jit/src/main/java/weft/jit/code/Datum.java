package weft.jit.code;

import java.util.List;

/**
 * A constant, a descriptor or a global.
 *
 * @param bytes the initial contents, little-endian, with zeros where relocations apply; never modified
 * @param alignment a power of two. Code assumes {@link #MINIMUM_ALIGNMENT}, so less is raised to that.
 * @param references for a global, the offsets of the counted references in it
 */
@SuppressWarnings("ArrayRecordComponent") // The linker copies the bytes in bulk.
public record Datum(
        String symbol,
        byte[] bytes,
        int alignment,
        boolean writable,
        List<Relocation> relocations,
        List<Integer> references) {
    public static final int MINIMUM_ALIGNMENT = 8;

    public Datum {
        alignment = Math.max(alignment, MINIMUM_ALIGNMENT);
        relocations = List.copyOf(relocations);
        references = List.copyOf(references);
    }
}
