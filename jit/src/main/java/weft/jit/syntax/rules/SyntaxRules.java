package weft.jit.syntax.rules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.jit.source.Source;
import weft.jit.syntax.lexer.Token;
import weft.jit.syntax.lexer.Words;

/**
 * The syntax that directives have defined up to some point. It is immutable, so a template sees only what was defined
 * before it. It can therefore use an earlier rule for its own word, and no expansion can be endless.
 *
 * @param rules by the literal that opens them
 * @param rulesAfterName those that open with an {@code ident} hole, by the literal that follows it
 */
public record SyntaxRules(
        List<String> symbols,
        Set<String> words,
        Map<String, Rule> rules,
        Map<String, Rule> rulesAfterName,
        Map<String, Infix> infixes,
        Map<String, Body> prefixes) {
    public static final SyntaxRules NONE = new SyntaxRules(List.of(), Set.of(), Map.of(), Map.of(), Map.of(), Map.of());

    /**
     * A template's tokens. They are parsed anew at each use: a module's node is opaque, so holes inside a tree could
     * not be filled.
     */
    public record Body(Source source, List<Token> tokens, SyntaxRules syntax) {}

    public record Rule(List<Piece> pattern, Body body) {}

    /** A literal token, or a hole and its name. */
    public record Piece(Shape shape, String text) {}

    public enum Shape {
        LITERAL,
        EXPR,
        STMT,
        BLOCK,
        IDENT
    }

    public record Infix(int precedence, boolean rightAssociative, Body body) {}

    /** Makes a symbol one token, or reserves a word. */
    public SyntaxRules withToken(String token) {
        if (Words.startsWord(token.charAt(0))) {
            Set<String> more = new HashSet<>(words);
            more.add(token);
            return new SyntaxRules(symbols, more, rules, rulesAfterName, infixes, prefixes);
        }
        if (symbols.contains(token)) {
            return this;
        }
        List<String> more = new ArrayList<>(symbols);
        more.add(token);
        return new SyntaxRules(more, words, rules, rulesAfterName, infixes, prefixes);
    }

    public SyntaxRules withRule(Rule rule) {
        Piece first = rule.pattern().getFirst();
        SyntaxRules taught = first.shape() == Shape.LITERAL
                ? new SyntaxRules(symbols, words, with(rules, first.text(), rule), rulesAfterName, infixes, prefixes)
                : new SyntaxRules(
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

    public SyntaxRules withInfix(String token, Infix infix) {
        return new SyntaxRules(symbols, words, rules, rulesAfterName, with(infixes, token, infix), prefixes)
                .withToken(token);
    }

    public SyntaxRules withPrefix(String token, Body body) {
        return new SyntaxRules(symbols, words, rules, rulesAfterName, infixes, with(prefixes, token, body))
                .withToken(token);
    }

    private static <T> Map<String, T> with(Map<String, T> table, String key, T value) {
        Map<String, T> more = new HashMap<>(table);
        more.put(key, value);
        return more;
    }
}
