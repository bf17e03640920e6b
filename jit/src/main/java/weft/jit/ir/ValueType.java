package weft.jit.ir;

import java.util.Collections;
import java.util.List;

/** What an instruction answers. */
public enum ValueType {
    /** A word: an integer, a boolean or a bare address. */
    I64,
    F64,
    /**
     * A counted object, or null. Null and the objects of the data section have no counts, so a constant or the address
     * of a symbol will do for one. Expansion turns the counts into the runtime's code, and then makes these words.
     */
    REF,
    /** What a call with several results answers. Only an {@link Op#RESULT} can have it as an operand. */
    TUPLE,
    VOID;

    /** How many results of a function can be floats, and how many others. */
    public static final int MOST_RESULTS = 8;

    /** Whether a function can have these results. */
    public static boolean fitInRegisters(List<ValueType> results) {
        int floats = Collections.frequency(results, F64);
        return floats <= MOST_RESULTS && results.size() - floats <= MOST_RESULTS;
    }

    /** The type of a call with these results. */
    static ValueType ofCall(List<ValueType> results) {
        return results.isEmpty() ? VOID : results.size() == 1 ? results.getFirst() : TUPLE;
    }

    /** The results of a call of this type, which is not {@link #TUPLE}. */
    List<ValueType> asResults() {
        return this == VOID ? List.of() : List.of(this);
    }

    static List<ValueType> erased(List<ValueType> types) {
        ValueType[] words = new ValueType[types.size()];
        for (int i = 0; i < words.length; i++) {
            words[i] = types.get(i).erased();
        }
        return List.of(words);
    }

    ValueType erased() {
        return this == REF ? I64 : this;
    }
}
