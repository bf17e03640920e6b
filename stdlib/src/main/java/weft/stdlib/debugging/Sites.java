package weft.stdlib.debugging;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;

/** Numbers the places in a program at which probes stand. The runtime knows a place only by its number. */
public final class Sites {
    /**
     * A place, with the variables or objects that may be read and written there, in the program's own words. A call of the
     * library may have several.
     */
    public record Place(Span span, List<String> read, List<String> written) {
        public String where() {
            return span.source().name() + ":" + span.line();
        }

        public String sourceLine() {
            return span.source().line(span.line()).strip();
        }
    }

    private final List<Place> places = new ArrayList<>();

    /** Returns the place's number, or 0 for an unknown place once the numbers no longer fit in {@code bits}. */
    synchronized int add(Place place, long bits) {
        if (places.size() + 1 == 1L << bits) {
            return 0;
        }
        places.add(place);
        return places.size();
    }

    public synchronized @Nullable Place at(int number) {
        return number < 1 || number > places.size() ? null : places.get(number - 1);
    }
}
