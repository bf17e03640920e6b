package weft.jit.syntax.lexer;

import org.jspecify.annotations.Nullable;
import weft.jit.syntax.ast.Expr;

/** Decodes what stands between quotes: strings, characters, and the text and formats of interpolations. */
final class Quoted {
    private static final int LARGEST_FORMAT_DIGITS = 6;
    private static final String FORMATS =
            "formats look like `{x:8}`, `{x:<8}`, `{x:08}`, `{x:{width}}`, `{x:.3}`, `{x:x}` or `{x:b}`";

    private final String text;
    private final int opening;
    private final @Nullable TextBlock block;
    private int at;

    /** Reads from {@code at}, inside the literal whose first character is at {@code opening}. */
    Quoted(String text, int opening, int at) {
        this(text, opening, at, null);
    }

    Quoted(String text, int opening, int at, @Nullable TextBlock block) {
        this.block = block;
        this.text = text;
        this.opening = opening;
        this.at = at;
    }

    int position() {
        return at;
    }

    /** Reads up to the closing quote, a text block's last line break or, in an interpolation, a part's brace, and stops before it. */
    String stretch(char quote, boolean interpolated) throws Malformed {
        StringBuilder out = new StringBuilder();
        while (block == null ? current() != quote : at < block.lastBreak()) {
            char c = text.charAt(at);
            if (block != null && c == '\n') {
                out.append(at == block.firstBreak() ? "" : "\n");
                at = block.afterMargin(text, at + 1);
                continue;
            }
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

    /** Reads a format up to its width. Zeros leave nothing to align. */
    Expr.Alignment alignment() throws Malformed {
        Expr.Alignment written =
                switch (current()) {
                    case '<' -> Expr.Alignment.LEFT;
                    case '^' -> Expr.Alignment.CENTRE;
                    case '>' -> Expr.Alignment.RIGHT;
                    default -> Expr.Alignment.BY_TYPE;
                };
        at += written == Expr.Alignment.BY_TYPE ? 0 : 1;
        if (current() != '0') {
            return written;
        }
        at += text.startsWith("0{", at) ? 1 : 0;
        return Expr.Alignment.AFTER_ZEROS;
    }

    /** Reads the rest of the format that begins at {@code start}, and stops before the closing brace. */
    Expr.Format format(int start, Expr.Alignment alignment, boolean hasWidth) throws Malformed {
        int width = hasWidth ? 0 : formatNumber();
        int precision = -1;
        if (current() == '.' && Numbers.digitsEnd(text, at + 1, 10) > at + 1) {
            at++;
            precision = formatNumber();
        }
        int radix = precision >= 0 ? 10 : current() == 'x' ? 16 : current() == 'b' ? 2 : 10;
        at += radix == 10 ? 0 : 1;
        if (current() != '}' || at == start) {
            throw notAFormat(start, at + 1);
        }
        return new Expr.Format(alignment, width, precision, radix);
    }

    static Malformed notAFormat(int start, int end) {
        return new Malformed(start, end, "this is not a format", FORMATS);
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
        if (block != null && text.charAt(at) == '\n') {
            throw new Malformed(start, at, "a line cannot end in `\\`", "write `\\\\` for a backslash");
        }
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
