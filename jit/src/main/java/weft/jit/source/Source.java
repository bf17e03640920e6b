package weft.jit.source;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One file or one input. Two sources are the same only if they are the same object. */
public final class Source {
    private final String name;
    private final String text;
    private final boolean library;
    private final Set<Feature> features = EnumSet.noneOf(Feature.class);
    private int @Nullable [] lineStarts;

    /** Every later stage sees the text {@linkplain #normalised normalised}. */
    public Source(String name, String text, boolean library) {
        this.name = name;
        this.text = normalised(text);
        this.library = library;
    }

    /** The text without its byte order mark, and with LF for each CRLF or CR. */
    public static String normalised(String text) {
        String unmarked = text.startsWith("\uFEFF") ? text.substring(1) : text;
        return unmarked.replace("\r\n", "\n").replace('\r', '\n');
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    /** Whether this is part of the runtime or the library, which may ask for features and write attributes. */
    public boolean library() {
        return library;
    }

    /** Whether it has asked for a feature, or a file that includes it has. That is known once it has been parsed. */
    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    public void enable(Feature feature) {
        features.add(feature);
    }

    /** Takes on the features of the file that includes it. */
    public void inheritFeatures(Source includer) {
        features.addAll(includer.features);
    }

    /** The line, counted from 1, that holds an offset. */
    public int lineOf(int offset) {
        int found = Arrays.binarySearch(lineStarts(), offset);
        return found >= 0 ? found + 1 : -found - 1;
    }

    public int lineStart(int line) {
        return lineStarts()[line - 1];
    }

    public int lineCount() {
        return lineStarts().length;
    }

    /** The text of a line, without its end. */
    public String line(int line) {
        int start = lineStart(line);
        int end = text.indexOf('\n', start);
        return text.substring(start, end < 0 ? text.length() : end);
    }

    private int[] lineStarts() {
        int[] starts = lineStarts;
        if (starts == null) {
            starts = new int[16];
            int count = 1;
            for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
                if (count == starts.length) {
                    starts = Arrays.copyOf(starts, 2 * count);
                }
                starts[count++] = at + 1;
            }
            starts = Arrays.copyOf(starts, count);
            lineStarts = starts;
        }
        return starts;
    }

    @Override
    public String toString() {
        return name;
    }
}
