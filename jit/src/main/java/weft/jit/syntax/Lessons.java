package weft.jit.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.jit.source.Source;

/**
 * What directives have taught up to some point. It is immutable, so that a template keeps the lessons that came before
 * it: it can use an earlier rule for its own word, and no expansion can be endless.
 *
 * @param rules by the literal that opens them
 * @param rulesAfterName those that open with an {@code ident} hole, by the literal that follows it
 */
record Lessons(
        List<String> symbols,
        Set<String> words,
        Map<String, Rule> rules,
        Map<String, Rule> rulesAfterName,
        Map<String, Infix> infixes,
        Map<String, Body> prefixes) {
    static final Lessons NONE = new Lessons(List.of(), Set.of(), Map.of(), Map.of(), Map.of(), Map.of());

    /** A template's tokens. They are parsed anew at each use, because modules' nodes cannot be substituted into. */
    record Body(Source source, List<Token> tokens, Lessons lessons) {}

    record Rule(List<Piece> pattern, Body body) {}

    /** A literal token, or a hole and its name. */
    record Piece(Shape shape, String text) {}

    enum Shape {
        LITERAL,
        EXPR,
        STMT,
        BLOCK,
        IDENT
    }

    record Infix(int precedence, boolean leansRight, Body body) {}

    /** Makes a symbol one token, or reserves a word. */
    Lessons withToken(String token) {
        if (Words.startsWord(token.charAt(0))) {
            Set<String> more = new HashSet<>(words);
            more.add(token);
            return new Lessons(symbols, more, rules, rulesAfterName, infixes, prefixes);
        }
        if (symbols.contains(token)) {
            return this;
        }
        List<String> more = new ArrayList<>(symbols);
        more.add(token);
        return new Lessons(more, words, rules, rulesAfterName, infixes, prefixes);
    }

    Lessons withRule(Rule rule) {
        Piece first = rule.pattern().getFirst();
        Lessons taught = first.shape() == Shape.LITERAL
                ? new Lessons(symbols, words, with(rules, first.text(), rule), rulesAfterName, infixes, prefixes)
                : new Lessons(
                        symbols,
                        words,
                        rules,
                        with(rulesAfterName, rule.pattern().get(1).text(), rule),
                        infixes,
                        prefixes);
        for (Piece piece : rule.pattern()) {
            if (piece.shape() == Shape.LITERAL && Words.startsWord(piece.text().charAt(0))) {
                taught = taught.withToken(piece.text());
            }
        }
        return taught;
    }

    Lessons withInfix(String token, Infix infix) {
        return new Lessons(symbols, words, rules, rulesAfterName, with(infixes, token, infix), prefixes)
                .withToken(token);
    }

    Lessons withPrefix(String token, Body body) {
        return new Lessons(symbols, words, rules, rulesAfterName, infixes, with(prefixes, token, body))
                .withToken(token);
    }

    private static <T> Map<String, T> with(Map<String, T> table, String key, T value) {
        Map<String, T> more = new HashMap<>(table);
        more.put(key, value);
        return more;
    }
}
