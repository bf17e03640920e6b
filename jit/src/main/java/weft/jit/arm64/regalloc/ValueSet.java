package weft.jit.arm64.regalloc;

import java.util.Arrays;
import weft.jit.arm64.machine.IntList;

/** A set of values, as those 64-bit words of a bit set that are not zero. It is built in ascending order. */
final class ValueSet {
    private static final int[] NO_INDEXES = {};
    private static final long[] NO_WORDS = {};

    private int[] indexes = NO_INDEXES;
    private long[] words = NO_WORDS;
    private int size;

    static int indexOf(int value) {
        return value / Long.SIZE;
    }

    static long bitOf(int value) {
        return 1L << value;
    }

    int wordCount() {
        return size;
    }

    int index(int n) {
        return indexes[n];
    }

    long word(int n) {
        return words[n];
    }

    /** Adds to the word at {@code index}, beyond which there is none yet. Answers the bits that were new. */
    long add(int index, long bits) {
        if (size == 0 || indexes[size - 1] != index) {
            if (size == indexes.length) {
                indexes = Arrays.copyOf(indexes, Math.max(2, 2 * size));
                words = Arrays.copyOf(words, indexes.length);
            }
            indexes[size++] = index;
        }
        long fresh = bits & ~words[size - 1];
        words[size - 1] |= bits;
        return fresh;
    }

    boolean contains(int value) {
        int n = Arrays.binarySearch(indexes, 0, size, indexOf(value));
        return n >= 0 && (words[n] & bitOf(value)) != 0;
    }

    IntList values() {
        IntList values = new IntList();
        for (int n = 0; n < size; n++) {
            for (long rest = words[n]; rest != 0; rest &= rest - 1) {
                values.add(indexes[n] * Long.SIZE + Long.numberOfTrailingZeros(rest));
            }
        }
        return values;
    }
}
