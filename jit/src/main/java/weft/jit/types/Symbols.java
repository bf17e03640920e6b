package weft.jit.types;

import java.util.List;
import java.util.StringJoiner;

/** How symbols are spelt. A symbol has no spaces, and a program's own names carry a generation, as in {@code fib#1}. */
public final class Symbols {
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
}
