package weft.jit.syntax.parser;

import java.util.ArrayList;
import java.util.List;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Node;
import weft.jit.syntax.ast.Operator;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.lexer.Token;
import weft.jit.syntax.lexer.Token.Kind;
import weft.jit.syntax.lexer.Words;
import weft.jit.syntax.rules.Holes;
import weft.jit.syntax.rules.SyntaxRules;
import weft.jit.syntax.rules.SyntaxRules.Piece;
import weft.jit.syntax.rules.SyntaxRules.Shape;

/**
 * Reads the directives that teach syntax; each returns the current syntax with its own added. A template is parsed here
 * once, with placeholders in its holes, to find its end and its syntax errors.
 */
final class RuleParser {
    private static final String RULE = "a rule looks like `#rule stmt: unless ( expr $c ) block $b => if (!$c) $b`";

    private final Reader reader;
    private final TokenStream tokens;

    RuleParser(Reader reader) {
        this.reader = reader;
        this.tokens = reader.tokens;
    }

    SyntaxRules token() {
        return tokens.syntax.withToken(spelling());
    }

    SyntaxRules infix() {
        String symbol = spelling();
        if (!(tokens.peek().value() instanceof Long precedence)
                || precedence < Operator.OR.precedence()
                || precedence > Operator.MULTIPLY.precedence()) {
            throw tokens.expected("a precedence from 1 to 10", "`||` has 1, `+` has 9 and `*` has 10");
        }
        tokens.next();
        boolean rightAssociative = tokens.accept("right");
        if (!rightAssociative && !tokens.accept("left")) {
            throw tokens.expected("`left` or `right`");
        }
        SyntaxRules.Body body = operatorTemplate(List.of("$1", "$2"));
        return tokens.syntax.withInfix(symbol, new SyntaxRules.Infix(precedence.intValue(), rightAssociative, body));
    }

    SyntaxRules prefix() {
        String symbol = spelling();
        return tokens.syntax.withPrefix(symbol, operatorTemplate(List.of("$1")));
    }

    SyntaxRules rule() {
        tokens.next();
        if (!tokens.accept("stmt") || !tokens.accept(":")) {
            throw tokens.expected("`stmt:`", RULE);
        }
        Holes placeholders = new Holes();
        List<Piece> pattern = pattern(placeholders);
        int mark = tokens.mark();
        tokens.ruleBeingTaught = pattern.getFirst().text();
        tokens.fillWith(placeholders);
        reader.statement();
        tokens.fillWith(null);
        tokens.ruleBeingTaught = null;
        return tokens.syntax.withRule(new SyntaxRules.Rule(pattern, tokens.save(mark)));
    }

    private List<Piece> pattern(Holes placeholders) {
        Span start = tokens.here();
        List<Piece> pattern = new ArrayList<>();
        while (!tokens.accept("=>")) {
            pattern.add(piece(placeholders));
        }
        int literal = !pattern.isEmpty() && pattern.getFirst().shape() == Shape.IDENT ? 1 : 0;
        if (pattern.size() <= literal || pattern.get(literal).shape() != Shape.LITERAL) {
            throw new CompileError(
                    start, "a pattern opens with a literal, or with an `ident` hole and then a literal", RULE);
        }
        return pattern;
    }

    private Piece piece(Holes placeholders) {
        Token token = tokens.peek();
        if (token.kind() == Kind.HOLE) {
            throw new CompileError(tokens.here(), "a hole needs a kind before it: `expr`, `stmt`, `block` or `ident`");
        }
        if (!token.isWord() && token.kind() != Kind.SYMBOL) {
            throw tokens.expected("a word, a symbol, a hole or `=>`", RULE);
        }
        Shape shape =
                switch (tokens.next().text()) {
                    case "expr" -> Shape.EXPR;
                    case "stmt" -> Shape.STMT;
                    case "block" -> Shape.BLOCK;
                    case "ident" -> Shape.IDENT;
                    default -> Shape.LITERAL;
                };
        if (shape == Shape.LITERAL || !tokens.at(Kind.HOLE)) {
            return new Piece(Shape.LITERAL, token.text());
        }
        Span span = tokens.here();
        String hole = tokens.next().text();
        if (hole.length() == 1 || hole.startsWith("$$")) {
            throw new CompileError(span, "a hole is one `$` and a name");
        }
        if (placeholders.find(hole, tokens.parse.grammar, span) != null) {
            throw new CompileError(span, "the pattern already has a hole `" + hole + "`");
        }
        Node placeholder =
                switch (shape) {
                    case EXPR -> expressionFor(hole, span);
                    case IDENT -> new Name(hole, span, false);
                    default -> new Stmt.Block(List.of(), span);
                };
        placeholders.fill(hole, placeholder, 1);
        return new Piece(shape, hole);
    }

    /** The placeholder for an expression is a name, since that is valid in the most places. */
    private static Expr expressionFor(String hole, Span span) {
        return new Expr.Identifier(new Name(hole, span, false));
    }

    private SyntaxRules.Body operatorTemplate(List<String> operands) {
        Holes placeholders = new Holes();
        for (String operand : operands) {
            placeholders.fill(operand, expressionFor(operand, tokens.here()), 1);
        }
        int mark = tokens.mark();
        tokens.fillWith(placeholders);
        reader.expression();
        return tokens.save(mark);
    }

    private String spelling() {
        Span span = tokens.here();
        String token = DirectiveParser.quoted(tokens, "a token in quotes");
        if (!isWord(token) && !isSymbol(token)) {
            throw new CompileError(
                    span,
                    "this cannot be a token",
                    "a token is a word, or symbols with no blank, quote, `$` or comment");
        }
        return token;
    }

    private static boolean isWord(String token) {
        return !token.isEmpty()
                && Words.startsWord(token.charAt(0))
                && Words.wordEnd(token.toCharArray(), 0) == token.length();
    }

    private static boolean isSymbol(String token) {
        for (int i = 0; i < token.length(); i++) {
            char c = token.charAt(i);
            if (c <= ' ' || Words.startsWord(c) || Words.isDigit(c) || c == '"' || c == '\'' || c == '$') {
                return false;
            }
        }
        return !token.isEmpty() && !token.startsWith("//") && !token.startsWith("/*");
    }
}
