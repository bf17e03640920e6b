package weft.jit.syntax.parser;

import java.util.List;
import java.util.Map;
import weft.jit.source.Feature;
import weft.jit.source.Source;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Node;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.lexer.Lexer;
import weft.jit.syntax.lexer.Token;
import weft.jit.syntax.rules.Holes;
import weft.jit.syntax.rules.SyntaxRules;

/**
 * Lets a module build trees by writing lx. {@code $x} is the node under the key {@code x}, and {@code $$t} is a name
 * fresh to this expansion. The template's own names are the library's, no program's rules apply to it, and all of it is
 * placed at one span.
 */
public final class Template {
    private Template() {}

    public static List<Stmt> statements(String text, Map<String, ? extends Node> holes, Span at, Grammar grammar) {
        return Parser.statements(open(text, holes, at, grammar));
    }

    public static Expr expression(String text, Map<String, ? extends Node> holes, Span at, Grammar grammar) {
        return Parser.read(open(text, holes, at, grammar), reader -> {
            Expr value = reader.expression();
            if (!reader.tokens.at(Token.Kind.END)) {
                throw reader.expected("the end of the template");
            }
            return value;
        });
    }

    private static TokenStream open(String text, Map<String, ? extends Node> nodes, Span at, Grammar grammar) {
        Holes holes = new Holes();
        for (Map.Entry<String, ? extends Node> entry : nodes.entrySet()) {
            holes.fill("$" + entry.getKey(), entry.getValue(), 1);
        }
        Source source = new Source("<template>", text, true);
        source.enable(Feature.CATCH_ALL);
        source.enable(Feature.PREFIX_CASTS);
        TokenStream tokens = new TokenStream(
                new ParseState(grammar, source, null), source, new Lexer(source.text()), SyntaxRules.NONE);
        tokens.fillWith(holes);
        tokens.expansionSite = at;
        return tokens;
    }
}
