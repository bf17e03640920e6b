package weft.jit.code;

import java.util.List;

/**
 * The machine code of one function, entered at its first word.
 *
 * @param words the instructions, with zeros in the fields that relocations fill in; never modified
 * @param frame the frame as it stands at every site
 * @param sites the calls, by ascending return offset
 * @param lines where the source position changes, by ascending offset
 * @param coldRanges the stretches that seldom run, by ascending offset
 * @param stackNeed the bytes below its caller's stack pointer that it and its callees may use without checking the
 *     limit: zero for a function that checks
 * @param patchable whether the first word is a {@code nop} that a {@link Redirect} may overwrite
 */
@SuppressWarnings("ArrayRecordComponent") // Boxing each word would cost more than emitting it.
public record CompiledFunction(
        String symbol,
        int[] words,
        List<Relocation> relocations,
        Frame frame,
        List<Site> sites,
        List<Line> lines,
        List<ColdRange> coldRanges,
        int stackNeed,
        boolean patchable) {
    /** Entries are placed on this boundary, so that a function's first instructions are fetched together. */
    public static final int ALIGNMENT = 16;

    public CompiledFunction {
        relocations = List.copyOf(relocations);
        sites = List.copyOf(sites);
        lines = List.copyOf(lines);
        coldRanges = List.copyOf(coldRanges);
    }

    /** The length of the code in bytes. */
    public int size() {
        return words.length * Integer.BYTES;
    }
}
