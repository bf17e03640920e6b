package weft.stdlib.concurrency;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/**
 * Where values lie among the words of an {@code rt.Call}. Only its first words can hold counts, so the values that have
 * references come first.
 *
 * @param starts the first word of each value
 * @param words how many they take together
 * @param counted the bits of {@code Call.tagged} that say which words hold counts
 */
record CallLayout(List<Integer> starts, int words, long counted) {
    /**
     * The runtime's side of the layout.
     *
     * @param countedWords how many words every record has, which are those that can hold counts
     * @param mostWords how many this record may have
     * @param sameStruct the bit that says that the first two words belong to one struct
     */
    record Limits(int countedWords, int mostWords, long sameStruct) {}

    /** Null if they do not fit. */
    static @Nullable CallLayout of(List<Type> types, Limits limits) {
        List<Integer> starts = new ArrayList<>(Collections.nCopies(types.size(), 0));
        int words = 0;
        long counted = 0;
        for (boolean withReferences : List.of(true, false)) {
            for (int i = 0; i < types.size(); i++) {
                Type type = types.get(i);
                if (type.holdsReferences() != withReferences) {
                    continue;
                }
                int start = words;
                words += Type.align(type.size(), Type.WORD) / Type.WORD;
                if (words > limits.mostWords() || (references(type) << start) >>> limits.countedWords() != 0) {
                    return null;
                }
                starts.set(i, start);
                counted |= counted(type, limits) << start;
            }
        }
        return new CallLayout(starts, words, counted);
    }

    /** The bits for a value that fits, if it starts at the first word. */
    static long counted(Type type, Limits limits) {
        long references = references(type);
        long joins = references == 0 ? 0 : Long.highestOneBit(references) - 1;
        return references | (joins * limits.sameStruct());
    }

    /** A bit for each word of the value that is a counted reference. */
    private static long references(Type type) {
        if (!(type instanceof StructType struct)) {
            return type.counted() ? 1 : 0;
        }
        long bits = 0;
        for (StructType.Part part : struct.parts()) {
            bits |= references(part.type()) << (part.offset() / Type.WORD);
        }
        return bits;
    }
}
