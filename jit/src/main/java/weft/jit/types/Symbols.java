package weft.jit.types;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** How symbols are spelt. A symbol has no spaces, and a program's own names carry a generation, as in {@code fib#1}. */
public final class Symbols {
    private static final String TEXT = "text:";

    private Symbols() {}

    public static String generation(String name, int generation) {
        return name + "#" + generation;
    }

    public static String instance(String generic, List<Type> arguments) {
        if (arguments.isEmpty()) {
            return generic;
        }
        StringJoiner text = new StringJoiner(",", generic + "<", ">");
        for (Type argument : arguments) {
            text.add(argument.symbol());
        }
        return text.toString();
    }

    /** The symbol of a string literal. */
    public static String text(String value) {
        return TEXT + escape(value);
    }

    /** The symbol of the one object of a closure that captures nothing. */
    public static String bareClosure(String code) {
        return "value:" + code;
    }

    public static boolean isText(String symbol) {
        return symbol.startsWith(TEXT);
    }

    /** Whether a symbol is the function {@code owner}, one of its closures, or a constant or descriptor of either. */
    public static boolean belongsTo(String symbol, String owner) {
        int start = symbol.indexOf(':') + 1;
        int end = start + owner.length();
        return symbol.startsWith(owner, start) && (end == symbol.length() || symbol.charAt(end) == '.');
    }

    /** The string literal that a symbol stands for, if it does. */
    public static Optional<String> textOf(String symbol) {
        return isText(symbol) ? Optional.of(unescape(symbol.substring(TEXT.length()))) : Optional.empty();
    }

    /** Spells any text, reversibly, in characters that mean nothing in a symbol or in the IR's text form. */
    public static String escape(String text) {
        StringBuilder out = new StringBuilder(text.length());
        for (byte unit : text.getBytes(StandardCharsets.UTF_8)) {
            if (unit == ' ') {
                out.append('_');
            } else if (unit > 0 && (Character.isLetterOrDigit(unit) || unit == '.')) {
                out.append((char) unit);
            } else {
                out.append('%').append(Character.forDigit((unit >> 4) & 15, 16));
                out.append(Character.forDigit(unit & 15, 16));
            }
        }
        return out.toString();
    }

    private static String unescape(String escaped) {
        byte[] bytes = new byte[escaped.length()];
        int count = 0;
        int at = 0;
        while (at < escaped.length()) {
            char c = escaped.charAt(at);
            bytes[count++] = (byte) (c == '%' ? Integer.parseInt(escaped, at + 1, at + 3, 16) : c == '_' ? ' ' : c);
            at += c == '%' ? 3 : 1;
        }
        return new String(bytes, 0, count, StandardCharsets.UTF_8);
    }

    /** A symbol as the user would write it. */
    public static String display(String symbol) {
        StringBuilder out = new StringBuilder(symbol.length());
        boolean inGeneration = false;
        for (int i = 0; i < symbol.length(); i++) {
            char c = symbol.charAt(i);
            inGeneration = c == '#' || (inGeneration && Character.isDigit(c));
            if (!inGeneration) {
                out.append(c);
            }
        }
        return out.toString().replace(",", ", ").replace("->", " -> ").replace("ref:", "ref ");
    }

    /** A symbol, or a name as the user types it, with every list of type arguments left out. */
    public static String withoutArguments(String symbol) {
        StringBuilder out = new StringBuilder();
        int depth = 0;
        for (char c : symbol.replace("->", "").toCharArray()) {
            depth += c == '<' ? 1 : 0;
            if (depth == 0) {
                out.append(c);
            }
            depth -= c == '>' ? 1 : 0;
        }
        return out.toString();
    }

    /** What to call the generic in an instance's symbol: for {@code List<i64>.push}, that is {@code List}. */
    public static String displayGeneric(String symbol) {
        int arguments = symbol.indexOf('<');
        return display(arguments < 0 ? symbol : symbol.substring(0, arguments));
    }
}
