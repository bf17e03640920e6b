package weft.jit.syntax.lexer;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.lexer.Token.Kind;

/**
 * Cuts text into tokens, on demand, because {@code #token} changes how the rest is cut. It never throws: what it cannot
 * read becomes a malformed token.
 */
public final class Lexer {
    public static final String OPEN_COMMENT = "this comment is never closed";

    private static final int DEEPEST_INTERPOLATION = 256;

    private final String text;
    private final char[] chars;
    private int at;
    private boolean startsLine;
    private int docStart = -1;
    private int interpolations;

    public Lexer(String text) {
        this.text = text;
        this.chars = text.toCharArray();
        this.at = text.startsWith("#!") ? lineEnd(0) : 0;
    }

    private Lexer(Lexer whole, int at) {
        this.text = whole.text;
        this.chars = whole.chars;
        this.at = at;
    }

    /** Another lexer over the same text. */
    public Lexer from(int offset) {
        return new Lexer(this, offset);
    }

    public Lexer copy() {
        return from(at);
    }

    /** Appends the next token, or all the tokens of an interpolation. */
    public void next(List<Token> out, List<String> taughtSymbols) {
        int count = out.size();
        int start = at;
        try {
            skipBlanks();
            start = at;
            token(out, taughtSymbols);
        } catch (Malformed problem) {
            out.subList(count, out.size()).clear();
            interpolations = 0;
            at = Math.min(chars.length, Math.max(at, problem.end));
            int quote = charAt(start) == 'f' ? start + 1 : start;
            if (text.startsWith(TextBlock.QUOTES, quote)) {
                at = textBlockEnd(quote);
            } else if (charAt(quote) == '"') {
                at = lineEnd(start);
            }
            add(out, Kind.MALFORMED, "", problem, problem.problem.equals(OPEN_COMMENT) ? problem.start : start);
        }
    }

    /**
     * Where the block that opens at an offset ends, or -1. It makes no tokens: most of the library's function bodies are
     * never needed.
     */
    public int blockEnd(int opening) {
        char[] all = chars;
        int depth = 0;
        for (int i = opening; i < all.length; i++) {
            char c = all[i];
            if (c == '{') {
                depth++;
            } else if (c == '}' && --depth == 0) {
                return i + 1;
            } else if (c == '"' && text.startsWith(TextBlock.QUOTES, i)) {
                i = textBlockEnd(i) - 1;
            } else if (c == '"' || c == '\'') {
                for (i++; i < all.length && all[i] != c; i++) {
                    i += all[i] == '\\' ? 1 : 0;
                }
            } else if (c == '/' && charAt(i + 1) == '/') {
                i = lineEnd(i);
            } else if (c == '/' && charAt(i + 1) == '*') {
                int end = text.indexOf("*/", i + 2);
                i = end < 0 ? all.length : end + 1;
            }
        }
        return -1;
    }

    private void token(List<Token> out, List<String> taughtSymbols) throws Malformed {
        int start = at;
        char c = charAt(at);
        if (at == chars.length) {
            add(out, Kind.END, "", null, start);
        } else if (c == 'f' && charAt(at + 1) == '"') {
            interpolation(out, taughtSymbols);
        } else if (Words.startsWord(c)) {
            String word = wordFrom(at);
            add(out, Words.kindOf(word), word, null, start);
        } else if (Words.isDigit(c)) {
            // After a member's dot, digits name a part of a tuple, so `t.0.1` has no real number in it.
            boolean position = !out.isEmpty() && out.getLast().is(".");
            at = position ? Words.wordEnd(chars, at) : Numbers.end(chars, at);
            Number value = Numbers.value(text.substring(start, at), start);
            add(out, value instanceof Long ? Kind.INTEGER : Kind.REAL, "", value, start);
        } else if (c == '"') {
            add(out, Kind.STRING, "", quoted(c), start);
        } else if (c == '\'') {
            add(out, Kind.INTEGER, "", character(), start);
        } else if (c == '#' && Words.startsWord(charAt(at + 1))) {
            add(out, Kind.DIRECTIVE, wordFrom(at + 1), null, start);
        } else if (c == '$') {
            add(out, Kind.HOLE, wordFrom(at + (charAt(at + 1) == '$' ? 2 : 1)), null, start);
        } else {
            add(out, Kind.SYMBOL, symbol(taughtSymbols), null, start);
        }
    }

    private String wordFrom(int firstLetter) {
        int start = at;
        at = Words.wordEnd(chars, firstLetter);
        return text.substring(start, at);
    }

    private String symbol(List<String> taught) throws Malformed {
        String longest = Words.symbolAt(text, at);
        for (int i = 0; i < taught.size(); i++) {
            if (taught.get(i).length() > longest.length() && text.startsWith(taught.get(i), at)) {
                longest = taught.get(i);
            }
        }
        if (longest.isEmpty()) {
            throw stray(text.codePointAt(at));
        }
        at += longest.length();
        return longest;
    }

    private Malformed stray(int c) {
        String shown = c > ' ' && c < 127
                ? "`" + (char) c + "`"
                : "U+"
                        + Integer.toHexString(0x1000000 | c)
                                .substring(c > 0xffff ? 1 : 3)
                                .toUpperCase(Locale.ROOT);
        String help =
                switch (c) {
                    case '#' -> "a comment starts with `//`";
                    case '`', 0x2018, 0x2019, 0x201c, 0x201d -> "a string stands between plain double quotes";
                    case '\\' -> interpolations > 0 ? "quotes inside `{ }` need no backslash" : null;
                    default -> null;
                };
        return new Malformed(at, at + Character.charCount(c), "unexpected character " + shown, help);
    }

    private @Nullable TextBlock textBlockAt(int quote) throws Malformed {
        return text.startsWith(TextBlock.QUOTES, quote) ? TextBlock.at(text, quote) : null;
    }

    private int textBlockEnd(int opening) {
        int end = TextBlock.afterClosing(text, opening);
        return end < 0 ? chars.length : end;
    }

    private String quoted(char quote) throws Malformed {
        TextBlock block = textBlockAt(at);
        Quoted literal = new Quoted(text, at, block == null ? at + 1 : block.firstBreak(), block);
        String value = literal.stretch(quote, false);
        at = block == null ? literal.position() + 1 : block.end();
        return value;
    }

    private long character() throws Malformed {
        int start = at;
        String value = quoted('\'');
        if (value.codePointCount(0, value.length()) != 1) {
            throw new Malformed(start, at, "single quotes hold exactly one character", "a string has double quotes");
        }
        return value.codePointAt(0);
    }

    private void interpolation(List<Token> out, List<String> taughtSymbols) throws Malformed {
        int opening = at;
        if (++interpolations > DEEPEST_INTERPOLATION) {
            throw new Malformed(at, at + 2, "interpolations are nested too deeply", null);
        }
        TextBlock block = textBlockAt(at + 1);
        at = block == null ? at + 2 : block.firstBreak();
        add(out, Kind.INTERPOLATION, "", null, opening);
        while (true) {
            int start = at;
            Quoted literal = new Quoted(text, opening, at, block);
            String stretch = literal.stretch('"', true);
            at = literal.position();
            if (!stretch.isEmpty()) {
                add(out, Kind.STRING, "", stretch, start);
            }
            if (charAt(at) != '{') {
                break;
            }
            add(out, Kind.PART, "", null, at++);
            part(out, taughtSymbols);
        }
        int closing = at;
        at = block == null ? at + 1 : Math.max(at, block.end());
        add(out, Kind.INTERPOLATION_END, "", null, closing);
        interpolations--;
    }

    private void part(List<Token> out, List<String> taughtSymbols) throws Malformed {
        int opening = at - 1;
        expressionInBraces(out, taughtSymbols);
        int colon = at;
        int start = at;
        Expr.Format format = null;
        if (chars[colon] == ':') {
            Quoted literal = new Quoted(text, opening, colon + 1);
            Expr.Alignment alignment = literal.alignment();
            at = literal.position();
            boolean hasWidth = chars[at] == '{';
            if (hasWidth) {
                at++;
                add(out, Kind.PART, "", null, colon);
                expressionInBraces(out, taughtSymbols);
                if (chars[at] != '}') {
                    throw Quoted.notAFormat(colon + 1, at + 1);
                }
                add(out, Kind.PART_END, "", null, at++);
                start = at;
                literal = new Quoted(text, opening, at);
            }
            format = literal.format(colon + 1, alignment, hasWidth);
            at = literal.position();
        }
        at++;
        add(out, Kind.PART_END, "", format, start);
    }

    /** It ends before a brace, or a colon, that is outside brackets and belongs to no {@code ?}. */
    private void expressionInBraces(List<Token> out, List<String> taughtSymbols) throws Malformed {
        int opening = at - 1;
        int brackets = 0;
        int questions = 0;
        while (true) {
            skipBlanks();
            if (startsLine || at == chars.length || (chars[at] == '"' && text.indexOf('"', at + 1, lineEnd(at)) < 0)) {
                startsLine = false;
                throw new Malformed(opening, opening + 1, "this `{` is never closed", "write `{{` for a brace");
            }
            if (brackets == 0 && (chars[at] == '}' || (chars[at] == ':' && questions == 0))) {
                break;
            }
            token(out, taughtSymbols);
            switch (out.getLast().text()) {
                case "(", "[", "{" -> brackets++;
                case ")", "]", "}" -> brackets = Math.max(0, brackets - 1);
                case "?" -> questions += brackets == 0 ? 1 : 0;
                case ":" -> questions -= brackets == 0 ? 1 : 0;
                default -> {}
            }
        }
    }

    private void skipBlanks() throws Malformed {
        char[] all = chars;
        while (at < all.length) {
            char c = all[at];
            if (c == ' ' || c == '\t' || c == '\r' || c == '\f') {
                at++;
            } else if (c == '\n') {
                startsLine = true;
                at++;
            } else if (c == '/' && charAt(at + 1) == '/') {
                docStart = charAt(at + 2) != '/' ? -1 : docStart < 0 ? at : docStart;
                at = lineEnd(at);
            } else if (c == '/' && charAt(at + 1) == '*') {
                int end = text.indexOf("*/", at + 2);
                if (end < 0) {
                    throw new Malformed(at, all.length, OPEN_COMMENT, "end it with `*/`");
                }
                startsLine |= text.indexOf('\n', at, end) >= 0;
                at = end + 2;
            } else {
                return;
            }
        }
    }

    private void add(List<Token> out, Kind kind, String spelling, @Nullable Object value, int start) {
        out.add(new Token(kind, spelling, value, start, at, startsLine, docStart));
        startsLine = false;
        docStart = -1;
    }

    private int lineEnd(int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? chars.length : end;
    }

    private char charAt(int offset) {
        return offset < chars.length ? chars[offset] : 0;
    }
}
