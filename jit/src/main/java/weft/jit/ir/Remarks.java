package weft.jit.ir;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What one pass has to say about its decisions, for a person who reads a dump. */
public final class Remarks {
    private record Remark(int line, int id, String text) {}

    private final List<Remark> remarks = new ArrayList<>();

    public void add(Instruction about, String text) {
        String place = placeOf(about, "");
        remarks.add(new Remark(
                outermost(about.position()).line(), about.id(), place.isEmpty() ? text : place + ": " + text));
    }

    /** The line in the function's own text, and what was inlined there. It is empty if no line is known. */
    public static String placeOf(Instruction it, String prefix) {
        Position position = it.position();
        String inlined = position.inlinedAt() == null ? "" : " (in " + position.function() + ")";
        return position.line() == 0
                ? ""
                : prefix + "line " + outermost(position).line() + inlined;
    }

    private static Position outermost(Position position) {
        Position call = position.inlinedAt();
        return call == null ? position : outermost(call);
    }

    /** Comments of the text form, in the order of the source. */
    public String asComments() {
        remarks.sort(Comparator.comparingInt(Remark::line).thenComparingInt(Remark::id));
        StringBuilder text = new StringBuilder();
        for (Remark remark : remarks) {
            text.append("; ").append(remark.text()).append('\n');
        }
        return text.toString();
    }
}
