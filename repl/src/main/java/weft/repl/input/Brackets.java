package weft.repl.input;

/**
 * Follows the brackets of a text outside its strings and comments, a line at a time. Unlike the lexer it keeps its
 * place between lines and accepts anything, so a long or a wrong input is still found whole, in linear time.
 */
public final class Brackets {
    private int braces;
    private int others;
    private boolean inComment;
    private char last;

    public static Brackets of(String text) {
        Brackets brackets = new Brackets();
        text.lines().forEach(brackets::add);
        return brackets;
    }

    void add(String line) {
        int at = 0;
        while (at < line.length()) {
            if (inComment) {
                int end = line.indexOf("*/", at);
                inComment = end < 0;
                at = inComment ? line.length() : end + 2;
            } else if (line.startsWith("//", at)) {
                return;
            } else if (line.startsWith("/*", at)) {
                inComment = true;
                at += 2;
            } else {
                at = code(line, at);
            }
        }
    }

    /** How many brackets of any kind are open. */
    public int depth() {
        return braces + others;
    }

    boolean inBlockOrComment() {
        return braces > 0 || inComment;
    }

    public boolean hasCode() {
        return last != 0;
    }

    /** Whether the code ends as it would have to in a file. */
    public boolean isTerminated() {
        return last == ';' || last == '}';
    }

    private int code(String line, int at) {
        char c = line.charAt(at);
        if (!Character.isWhitespace(c) && c != '\uFEFF') {
            last = c;
        }
        switch (c) {
            case '{' -> braces++;
            case '}' -> braces = Math.max(0, braces - 1);
            case '(', '[' -> others++;
            case ')', ']' -> others = Math.max(0, others - 1);
            case '"', '\'' -> {
                return afterQuoted(line, at);
            }
            default -> {}
        }
        return at + 1;
    }

    /** A quote that is never closed counts as an ordinary character, so that the brackets after it still balance. */
    private static int afterQuoted(String line, int open) {
        int at = open + 1;
        while (at < line.length() && line.charAt(at) != line.charAt(open)) {
            at += line.charAt(at) == '\\' ? 2 : 1;
        }
        return at < line.length() ? at + 1 : open + 1;
    }
}
