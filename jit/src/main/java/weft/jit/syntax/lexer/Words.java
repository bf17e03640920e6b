package weft.jit.syntax.lexer;

import java.util.Arrays;
import java.util.Set;

/** The words and symbols of the core language. */
public final class Words {
    /** Words that mean something in one place only and are names everywhere else. */
    public static final Set<String> CONTEXTUAL =
            Set.of("var", "match", "enum", "try", "catch", "in", "is", "private", "static");

    private static final String[][] SYMBOLS = byFirstCharacter(
            "<<=", ">>=", "...", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=",
            "%=", "&=", "|=", "^=", "->", "=>", "..", "+", "-", "*", "/", "%", "&", "|", "^", "~", "!", "<", ">", "=",
            "?", ":", ";", ",", ".", "(", ")", "[", "]", "{", "}", "@");

    private Words() {}

    public static Token.Kind kindOf(String word) {
        return switch (word) {
            case "if",
                    "else",
                    "while",
                    "for",
                    "loop",
                    "break",
                    "continue",
                    "return",
                    "fn",
                    "class",
                    "interface",
                    "new",
                    "self",
                    "base",
                    "virtual",
                    "override",
                    "ref",
                    "where",
                    "const",
                    "namespace",
                    "import",
                    "using",
                    "extern",
                    "true",
                    "false",
                    "null" -> Token.Kind.KEYWORD;
            case "i64", "i32", "i16", "i8", "u64", "u32", "u16", "u8", "f64", "bool", "str", "uptr", "void" ->
                Token.Kind.BUILT_IN_TYPE;
            default -> Token.Kind.WORD;
        };
    }

    /** The longest built-in symbol at an offset, or the empty string. */
    static String symbolAt(String text, int at) {
        char first = text.charAt(at);
        if (first < SYMBOLS.length) {
            for (String symbol : SYMBOLS[first]) {
                if (symbol.length() == 1 || text.startsWith(symbol, at)) {
                    return symbol;
                }
            }
        }
        return "";
    }

    public static boolean startsWord(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c > 127 && Character.isLetter(c));
    }

    public static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** Where the run of letters, digits and underscores at an offset ends. */
    public static int wordEnd(char[] text, int from) {
        int at = from;
        while (at < text.length) {
            char c = text[at];
            if ((c >= 'a' && c <= 'z') || isDigit(c) || startsWord(c)) {
                at++;
            } else {
                break;
            }
        }
        return at;
    }

    private static String[][] byFirstCharacter(String... longestFirst) {
        String[][] table = new String[128][0];
        for (String symbol : longestFirst) {
            String[] row = table[symbol.charAt(0)];
            row = Arrays.copyOf(row, row.length + 1);
            row[row.length - 1] = symbol;
            table[symbol.charAt(0)] = row;
        }
        return table;
    }
}
