package weft.jit.arm64.regalloc;

import weft.jit.arm64.machine.IntList;

/** A set of values that changes in any order, and is emptied in a time that depends only on what it has held. */
final class WorkingSet {
    private final long[] words;
    private final boolean[] listed;
    private final IntList touched = new IntList();

    WorkingSet(int valueLimit) {
        words = new long[ValueSet.indexOf(valueLimit) + 1];
        listed = new boolean[words.length];
    }

    /** The indexes of the words that may not be zero. */
    IntList touched() {
        return touched;
    }

    long word(int index) {
        return words[index];
    }

    boolean contains(int value) {
        return (words[ValueSet.indexOf(value)] & ValueSet.bitOf(value)) != 0;
    }

    void add(int value) {
        add(ValueSet.indexOf(value), ValueSet.bitOf(value));
    }

    void add(int index, long bits) {
        if (!listed[index]) {
            listed[index] = true;
            touched.add(index);
        }
        words[index] |= bits;
    }

    void remove(int value) {
        words[ValueSet.indexOf(value)] &= ~ValueSet.bitOf(value);
    }

    void clear() {
        while (touched.size() > 0) {
            int index = touched.removeLast();
            words[index] = 0;
            listed[index] = false;
        }
    }
}
