package weft.jit.syntax.lexer;

/**
 * The lines of a literal in triple quotes. Its text lies between its first and its last line break.
 *
 * @param margin the indentation of the closing quotes, which each line loses
 */
public record TextBlock(int firstBreak, int lastBreak, String margin) {
    public static final String QUOTES = "\"\"\"";

    static final String OPEN = "this `\"\"\"` is never closed";

    /** Where the first triple quotes that no backslash escapes end, at or after {@code from}, or -1. */
    public static int afterQuotes(String text, int from) {
        for (int at = from; at < text.length(); at += text.charAt(at) == '\\' ? 2 : 1) {
            if (text.startsWith(QUOTES, at)) {
                return at + QUOTES.length();
            }
        }
        return -1;
    }

    /**
     * Whether the triple quotes that end at an offset, inside an interpolated literal, open another literal. Closing
     * quotes start their line. These follow an open brace on theirs, or the end of an earlier inner literal.
     */
    public static boolean opensInner(String text, int afterQuotes) {
        int quotes = afterQuotes - QUOTES.length();
        String before = text.substring(text.lastIndexOf('\n', quotes) + 1, quotes);
        int braces = 0;
        for (int i = 0; i < before.length(); i++) {
            braces += before.charAt(i) == '{' ? 1 : before.charAt(i) == '}' ? -1 : 0;
        }
        return braces > 0 || before.contains(QUOTES);
    }

    /** Whether the quotes that open at an offset are those of an {@code f} literal. */
    public static boolean isInterpolated(String text, int opening) {
        return text.startsWith("f", opening - 1);
    }

    /** Where the literal whose quotes open at an offset ends, or -1. */
    static int afterClosing(String text, int opening) {
        int at = opening + QUOTES.length();
        for (int open = 1; open > 0; ) {
            at = afterQuotes(text, at);
            if (at < 0) {
                break;
            }
            open += isInterpolated(text, opening) && opensInner(text, at) ? 1 : -1;
        }
        return at;
    }

    /** Finds and checks the lines of the literal whose quotes open at an offset. */
    static TextBlock at(String text, int opening) throws Malformed {
        int inside = opening + QUOTES.length();
        int end = afterClosing(text, opening);
        if (end < 0) {
            throw new Malformed(opening, inside, OPEN, "end it with `\"\"\"` on a new line");
        }
        int firstBreak = afterBlanks(text, inside);
        if (text.charAt(firstBreak) != '\n') {
            throw new Malformed(
                    opening,
                    inside,
                    "the text of a `\"\"\"` starts on the next line",
                    "a string of one line has plain quotes");
        }
        int closing = end - QUOTES.length();
        int lastBreak = text.lastIndexOf('\n', closing);
        if (afterBlanks(text, lastBreak + 1) != closing) {
            throw new Malformed(
                    closing, end, "the closing `\"\"\"` must start its line", "the line break before it is left out");
        }
        return new TextBlock(firstBreak, lastBreak, text.substring(lastBreak + 1, closing));
    }

    int end() {
        return lastBreak + 1 + margin.length() + QUOTES.length();
    }

    /** Where the text of a line begins. A blank line may be shorter than the margin. */
    int afterMargin(String text, int lineStart) throws Malformed {
        if (text.startsWith(margin, lineStart)) {
            return lineStart + margin.length();
        }
        int first = afterBlanks(text, lineStart);
        if (text.charAt(first) != '\n') {
            throw new Malformed(
                    lineStart,
                    first + 1,
                    "this line lacks the indentation of the closing `\"\"\"`",
                    "each line starts with the same spaces or tabs as that one, and loses them");
        }
        return first;
    }

    private static int afterBlanks(String text, int from) {
        int at = from;
        while (text.charAt(at) == ' ' || text.charAt(at) == '\t') {
            at++;
        }
        return at;
    }
}
