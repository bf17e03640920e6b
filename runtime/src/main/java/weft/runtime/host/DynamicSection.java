package weft.runtime.host;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;

/** What a loaded ELF library tells the dynamic linker. */
final class DynamicSection {
    /** Of {@code l_ld} in the {@code link_map}, which is what glibc's {@code dlopen} answers. */
    private static final int SECTION_AT = 16;

    private static final int ENTRY_BYTES = 16;
    private static final long DT_NEEDED = 1;
    private static final long DT_STRTAB = 5;
    private static final long DT_STRSZ = 10;

    private final long start;
    private final String strings;

    DynamicSection(long handle) {
        start = Memory.word(handle + SECTION_AT);
        // The loader adds the library's base, the map's first word, to the addresses of a section that is writable.
        long base = Memory.word(handle);
        long table = values(DT_STRTAB).getFirst();
        byte[] bytes = Memory.ALL
                .asSlice(table < base ? base + table : table, values(DT_STRSZ).getFirst())
                .toArray(JAVA_BYTE);
        strings = new String(bytes, ISO_8859_1);
    }

    /** Whether a symbol's name ends in this. A name may be stored as the tail of a longer one. */
    boolean names(String symbol) {
        return strings.contains(symbol + '\0');
    }

    /** The libraries that it depends on. */
    List<String> needed() {
        return values(DT_NEEDED).stream()
                .map(at -> strings.substring(at.intValue(), strings.indexOf('\0', at.intValue())))
                .toList();
    }

    private List<Long> values(long tag) {
        List<Long> values = new ArrayList<>();
        for (long entry = start; Memory.word(entry) != 0; entry += ENTRY_BYTES) {
            if (Memory.word(entry) == tag) {
                values.add(Memory.word(entry + Long.BYTES));
            }
        }
        return values;
    }
}
