package weft.jit.source;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One compile error: where, what, what to do about it, and other places that explain it. */
public record Diagnostic(
        Span span,
        String message,
        @Nullable String help,
        List<Note> notes,
        @Nullable Cause cause) {
    /** Longer source lines are shown as a window around the caret. */
    private static final int WINDOW = 160;

    /** Another place that bears on an error. */
    public record Note(Span span, String message) {}

    /** One line of what a user sees, with no newline. Errors' headings and the carets are highlighted. */
    public record Line(String text, boolean highlighted) {}

    /** What kind of error it is, for the few that the compiler acts on. */
    public sealed interface Cause {}

    /** A later input of a session can mend this one, by defining the function. */
    public record UnknownFunction(String name) implements Cause {}

    /** Something is defined in terms of itself. */
    public record Circular() implements Cause {}

    public Diagnostic(Span span, String message) {
        this(span, message, null, List.of(), null);
    }

    public Diagnostic withCause(@Nullable Cause kind) {
        return new Diagnostic(span, message, help, notes, kind);
    }

    public Diagnostic withHelp(@Nullable String text) {
        return new Diagnostic(span, message, text, notes, cause);
    }

    public Diagnostic withNote(Span where, String text) {
        List<Note> more = new ArrayList<>(notes);
        more.add(new Note(where, text));
        return new Diagnostic(span, message, help, List.copyOf(more), cause);
    }

    /** The text that a user sees, ending in a newline. */
    public static String render(List<Line> lines) {
        StringBuilder out = new StringBuilder();
        for (Line line : lines) {
            out.append(line.text()).append('\n');
        }
        return out.toString();
    }

    public List<Line> lines() {
        List<Line> lines = new ArrayList<>();
        lines.add(new Line(printable(span + ": error: " + message), true));
        excerpt(lines, span);
        if (help != null) {
            lines.add(new Line("  help: " + printable(help), false));
        }
        for (Note note : notes) {
            lines.add(new Line(printable(note.span() + ": note: " + note.message()), false));
            excerpt(lines, note.span());
        }
        return lines;
    }

    private static void excerpt(List<Line> lines, Span span) {
        String line = span.source().line(span.line());
        int at = Math.min(span.start() - span.source().lineStart(span.line()), line.length());
        int from = line.length() > WINDOW ? Math.max(0, at - WINDOW / 2) : 0;
        int to = Math.min(line.length(), from + WINDOW);
        String cut = from > 0 ? "..." : "";
        lines.add(new Line(
                "    " + cut + printable(line.substring(from, to)) + (to < line.length() ? "..." : ""), false));
        StringBuilder out = new StringBuilder("    ").repeat(' ', cut.length());
        line.substring(from, at).codePoints().forEach(c -> out.append(c == '\t' ? '\t' : ' '));
        int width = line.codePointCount(at, Math.min(to, at + span.end() - span.start()));
        lines.add(new Line(out.repeat('^', Math.max(1, width)).toString(), true));
    }

    /** Control characters in a user's text must not act on the terminal. */
    private static String printable(String text) {
        StringBuilder out = new StringBuilder(text);
        for (int i = 0; i < out.length(); i++) {
            if (Character.isISOControl(out.charAt(i)) && out.charAt(i) != '\t') {
                out.setCharAt(i, '\uFFFD');
            }
        }
        return out.toString();
    }
}
