package weft.jit.syntax.parser;

import java.util.ArrayList;
import java.util.List;
import weft.jit.source.CompileError;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Pattern;
import weft.jit.syntax.lexer.Token;
import weft.jit.syntax.lexer.Token.Kind;

/** Parses the heads of {@code match} arms. */
final class PatternParser {
    private static final String ARM = "an arm is `pattern => statement`, and `_` matches anything";

    private final Reader reader;
    private final TokenStream tokens;

    PatternParser(Reader reader) {
        this.reader = reader;
        this.tokens = reader.tokens;
    }

    /** A pattern and its arrow. */
    Pattern head() {
        Pattern pattern = pattern();
        if (!tokens.accept("=>")) {
            throw tokens.at(":") && tokens.at(1, ":") ? tokens.expected("`=>`") : tokens.expected("`=>`", ARM);
        }
        return pattern;
    }

    private Pattern pattern() {
        Token first = tokens.peek();
        if (tokens.accept("_")) {
            return new Pattern.Wildcard(tokens.from(first));
        }
        if (first.value() instanceof Pattern content) {
            tokens.next();
            return content;
        }
        if (first.is("-") && tokens.peek(1).value() instanceof Expr) {
            return spelt(reader.expressions.unary());
        }
        if (first.value() instanceof Expr content && !tokens.isOrHoldsName(first)) {
            tokens.next();
            return spelt(content);
        }
        if (!tokens.isOrHoldsName(first)) {
            return literal(first);
        }
        List<Name> path = tokens.path();
        List<Pattern> fields = tokens.accept("(") ? new ArrayList<>() : null;
        if (fields != null && !tokens.accept(")")) {
            tokens.descend();
            do {
                fields.add(pattern());
            } while (tokens.continuesUntil(")"));
            tokens.ascend();
        }
        return new Pattern.Named(path, fields, tokens.from(first));
    }

    /** The pattern that has the same text as an expression from a hole. */
    private static Pattern spelt(Expr expression) {
        Expr head = expression instanceof Expr.Call call ? call.callee() : expression;
        List<Name> path = new ArrayList<>();
        while (head instanceof Expr.Member member) {
            path.addFirst(member.name());
            head = member.target();
        }
        if (!(head instanceof Expr.Identifier(Name first))) {
            return new Pattern.Literal(expression, expression.span());
        }
        path.addFirst(first);
        List<Pattern> fields = expression instanceof Expr.Call call
                ? call.arguments().stream().map(PatternParser::spelt).toList()
                : null;
        return new Pattern.Named(path, fields, expression.span());
    }

    private Pattern literal(Token first) {
        boolean negative = tokens.peek(1).kind() == Kind.INTEGER && tokens.accept("-");
        Object written = tokens.peek().value();
        Expr value = reader.expressions.literal();
        if (value == null) {
            throw tokens.expected("a pattern", ARM);
        }
        if (value instanceof Expr.Real) {
            throw new CompileError(value.span(), "a pattern cannot be an `f64`", "compare it in an `if`");
        }
        if (negative && written instanceof Long magnitude) {
            value = new Expr.Int(-magnitude, tokens.from(first));
        }
        return new Pattern.Literal(value, tokens.from(first));
    }
}
