package weft.jit.syntax.lexer;

import weft.jit.syntax.ast.Expr;

/** Decodes what stands between quotes: strings, characters, and the text and formats of interpolations. */
final class Quoted {
    private static final int LARGEST_FORMAT_DIGITS = 6;
    private static final String FORMATS = "formats look like `{x:8}`, `{x:08}`, `{x:.3}` or `{x:x}`";

    private final String text;
    private final int opening;
    private int at;

    /** Reads from {@code at}, inside the literal whose first character is at {@code opening}. */
    Quoted(String text, int opening, int at) {
        this.text = text;
        this.opening = opening;
        this.at = at;
    }

    int position() {
        return at;
    }

    /** Reads up to the closing quote or, in an interpolation, a part's brace, and stops before it. */
    String stretch(char quote, boolean interpolated) throws Malformed {
        StringBuilder out = new StringBuilder();
        for (char c = current(); c != quote; c = current()) {
            if (c == '\\') {
                out.appendCodePoint(escape());
                continue;
            }
            if (interpolated && (c == '{' || c == '}')) {
                if (at + 1 < text.length() && text.charAt(at + 1) == c) {
                    at++;
                } else if (c == '{') {
                    break;
                } else {
                    throw new Malformed(at, at + 1, "this `}` closes nothing", "write `}}` for a brace");
                }
            }
            out.append(c);
            at++;
        }
        return out.toString();
    }

    /** Reads a format, from just after its colon, and stops before the closing brace. */
    Expr.Format format() throws Malformed {
        int start = at;
        boolean zeros = current() == '0';
        int width = formatNumber();
        int precision = -1;
        if (current() == '.' && Numbers.digitsEnd(text, at + 1, 10) > at + 1) {
            at++;
            precision = formatNumber();
        }
        boolean hex = precision < 0 && current() == 'x';
        if (hex) {
            at++;
        }
        if (current() != '}' || at == start) {
            throw new Malformed(start, at + 1, "this is not a format", FORMATS);
        }
        return new Expr.Format(width, precision, zeros, hex);
    }

    private int formatNumber() throws Malformed {
        int start = at;
        at = Numbers.digitsEnd(text, at, 10);
        if (at - start > LARGEST_FORMAT_DIGITS) {
            throw new Malformed(start, at, "a width or precision has at most six digits", null);
        }
        return at == start ? 0 : Integer.parseInt(text, start, at, 10);
    }

    private int escape() throws Malformed {
        int start = at++;
        char letter = current();
        at++;
        return switch (letter) {
            case 'n' -> '\n';
            case 't' -> '\t';
            case 'r' -> '\r';
            case '0' -> 0;
            case '\\', '\'', '"' -> letter;
            case 'u' -> codePoint(start);
            default ->
                throw new Malformed(
                        start,
                        at,
                        "unknown escape `\\" + Character.toString(text.codePointAt(start + 1)) + "`",
                        "the escapes are \\n \\t \\r \\0 \\\\ \\' \\\" and \\u{e9}");
        };
    }

    private int codePoint(int start) throws Malformed {
        int end = Numbers.digitsEnd(text, at + 1, 16);
        if (current() != '{' || end == at + 1 || !text.startsWith("}", end)) {
            throw new Malformed(start, at, "`\\u` takes hex digits in braces", "write it like `\\u{e9}`");
        }
        int value = end - at > 7 ? Integer.MAX_VALUE : Integer.parseInt(text, at + 1, end, 16);
        at = end + 1;
        if (value > Character.MAX_CODE_POINT
                || (value >= Character.MIN_SURROGATE && value <= Character.MAX_SURROGATE)) {
            throw new Malformed(start, at, "`" + text.substring(start, at) + "` is not a Unicode character", null);
        }
        return value;
    }

    private char current() throws Malformed {
        if (at >= text.length() || text.charAt(at) == '\n') {
            throw new Malformed(
                    opening, at, "this quote is never closed", "a string ends on its line; `\\n` is a new line");
        }
        return text.charAt(at);
    }
}
