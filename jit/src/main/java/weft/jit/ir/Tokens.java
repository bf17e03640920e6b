package weft.jit.ir;

import java.util.Locale;

/** A cursor over the words of the text form. Commas are spacing, and a semicolon starts a comment. */
final class Tokens {
    private static final char END = '\0';

    private final String text;
    private int at;

    Tokens(String text) {
        this.text = text;
    }

    static boolean endsWord(char c) {
        return c <= ' ' || c == ',' || c == '(' || c == ')' || c == '[' || c == ']' || c == '"' || c == ';' || c == ':';
    }

    /** The first character of the next token: a newline at the end of a line. */
    char peek() {
        boolean inComment = false;
        for (; at < text.length(); at++) {
            char c = text.charAt(at);
            inComment |= c == ';';
            if (c == '\n' || !(inComment || c == ' ' || c == ',')) {
                return c;
            }
        }
        return END;
    }

    boolean atLineEnd() {
        return peek() == '\n' || peek() == END;
    }

    /** Moves to the next line that holds something, and answers whether there is one. */
    boolean nextLine() {
        while (peek() == '\n') {
            at++;
        }
        return at < text.length();
    }

    /** Whether the next token is this letter and then a number. */
    boolean atNumbered(char letter) {
        return peek() == letter && at + 1 < text.length() && Character.isDigit(text.charAt(at + 1));
    }

    boolean atNumber() {
        return Character.isDigit(peek()) || (peek() == '-' && !text.startsWith("->", at));
    }

    boolean accept(char c) {
        boolean found = peek() == c;
        at += found ? 1 : 0;
        return found;
    }

    boolean at(String word) {
        boolean found = peek() == word.charAt(0) && text.startsWith(word, at);
        int end = at + word.length();
        return found && (end >= text.length() || endsWord(text.charAt(end)));
    }

    boolean accept(String word) {
        boolean found = at(word);
        at += found ? word.length() : 0;
        return found;
    }

    void expect(char c) {
        if (!accept(c)) {
            throw error("expected " + c);
        }
    }

    void expect(String word) {
        if (!accept(word)) {
            throw error("expected " + word);
        }
    }

    /** A bare word, or the contents of a quoted one. */
    String word() {
        if (accept('"')) {
            return restOfQuoted();
        }
        int start = at;
        while (at < text.length() && !endsWord(text.charAt(at))) {
            at++;
        }
        if (at == start) {
            throw error("expected a word");
        }
        return text.substring(start, at);
    }

    private String restOfQuoted() {
        StringBuilder contents = new StringBuilder();
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (c == '"') {
                return contents.toString();
            }
            if (c == '\\' && at < text.length()) {
                c = text.charAt(at++);
                c = c == 'n' ? '\n' : c;
            }
            contents.append(c);
        }
        throw error("unclosed quote");
    }

    /** The next word as an enum constant's name. */
    String constantName() {
        return word().toUpperCase(Locale.ROOT);
    }

    int integer() {
        return Integer.parseInt(word());
    }

    IllegalArgumentException error(String message) {
        int end = text.indexOf('\n', at);
        String line = text.substring(text.lastIndexOf('\n', at - 1) + 1, end < 0 ? text.length() : end);
        return new IllegalArgumentException(message + " in: " + line);
    }
}
