package weft.jit.syntax.parser;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Operator;
import weft.jit.syntax.ast.Pattern;
import weft.jit.syntax.lexer.Token;
import weft.jit.syntax.lexer.Token.Kind;
import weft.jit.syntax.lexer.Words;

/** Parses patterns: the heads of {@code match} arms, and what follows {@code is}. */
final class PatternParser {
    /** What stands before an arm's arrow. */
    record Head(Pattern pattern, @Nullable Expr guard) {}

    static final String INCLUSIVE_RANGE = "a range excludes its end: `1..10` is 1 to 9";

    private static final String ARM = "an arm is `pattern => statement`, and `_` matches anything";

    private final Reader reader;
    private final TokenStream tokens;

    PatternParser(Reader reader) {
        this.reader = reader;
        this.tokens = reader.tokens;
    }

    /** A pattern, any guard, and the arrow. */
    Head head() {
        Pattern pattern = alternatives();
        Expr guard = null;
        if (tokens.accept("if")) {
            String help = "a guard's whole condition stands in parentheses: `n if (n > 0) =>`";
            if (!tokens.at("(")) {
                throw tokens.expected("`(` after `if`", help);
            }
            guard = reader.parenthesised();
            if (!tokens.at("=>")) {
                throw tokens.expected("`=>`", help);
            }
        }
        if (!tokens.accept("=>")) {
            throw missingArrow();
        }
        return new Head(pattern, guard);
    }

    private CompileError missingArrow() {
        return switch (tokens.peek().text()) {
            case ",", "||", "or" -> tokens.expected("`=>`", "alternatives are written `a | b`");
            case "{" -> tokens.expected("`=>`", ARM + "; a struct's pattern is `Vec2(x: a, ..)`");
            case "when", "where" -> tokens.expected("`=>`", "a guard is written `n if (n > 0) =>`");
            default -> tokens.at(":") && tokens.at(1, ":") ? tokens.expected("`=>`") : tokens.expected("`=>`", ARM);
        };
    }

    /** What follows {@code operand is}. A name with no parentheses is read as a type, and the checker has the last word. */
    Expr test(Expr operand, Token first) {
        if (!atPatternThatIsNoType()) {
            return new Expr.Is(operand, reader.type(), tokens.from(first));
        }
        Pattern pattern = single();
        if (tokens.at("..") && pattern instanceof Pattern.Literal) {
            throw new CompileError(tokens.here(), "a range needs parentheses after `is`", "write `n is (1..10)`");
        }
        return new Expr.Matches(operand, pattern, tokens.from(first));
    }

    private boolean atPatternThatIsNoType() {
        Token first = tokens.peek();
        if (first.is("_") || first.is("null")) {
            return true;
        }
        if (!tokens.isOrHoldsName(first)) {
            return first.kind() == Kind.BUILT_IN_TYPE
                    ? tokens.at(1, ".")
                    : first.isLiteral()
                            || first.value() instanceof Expr
                            || first.value() instanceof Pattern
                            || List.of("(", "-", "true", "false").contains(first.text());
        }
        int after = 1;
        while (tokens.at(after, ".")) {
            after += 2;
        }
        return tokens.at(after, "(") && !tokens.startsInput(tokens.peek(after));
    }

    private Pattern alternatives() {
        Token first = tokens.peek();
        List<Pattern> all = new ArrayList<>();
        do {
            all.add(rangeOrSingle());
        } while (tokens.accept("|"));
        return all.size() == 1 ? all.getFirst() : new Pattern.Or(all, tokens.from(first));
    }

    private Pattern rangeOrSingle() {
        Token first = tokens.peek();
        Pattern from = single();
        if (tokens.at("...") || (tokens.at("..") && tokens.at(1, "="))) {
            throw new CompileError(
                    tokens.here(), "lx has no `" + (tokens.at("...") ? "..." : "..=") + "`", INCLUSIVE_RANGE);
        }
        if (!tokens.accept("..")) {
            return from;
        }
        if (List.of("=>", ")", ",", "|", "if").contains(tokens.peek().text())) {
            throw tokens.expected("the end of the range", "for no limit, write a guard: `n if (n >= 10) =>`");
        }
        return new Pattern.Range(bound(from), bound(single()), tokens.from(first));
    }

    private static Expr bound(Pattern pattern) {
        if (pattern instanceof Pattern.Literal literal) {
            return literal.value();
        }
        if (pattern instanceof Pattern.Named named && named.parts() == null) {
            Expr path = new Expr.Identifier(named.path().getFirst());
            for (Name name : named.path().subList(1, named.path().size())) {
                path = new Expr.Member(path, name, named.span());
            }
            return path;
        }
        throw new CompileError(pattern.span(), "the ends of a range are constant integers");
    }

    private Pattern single() {
        Token first = tokens.peek();
        if (tokens.accept("_")) {
            return new Pattern.Wildcard(tokens.from(first));
        }
        if (first.value() instanceof Pattern content) {
            tokens.next();
            return content;
        }
        if (first.is("-") && (tokens.peek(1).value() instanceof Expr || tokens.isName(tokens.peek(1)))) {
            return spelt(reader.expressions.unary());
        }
        if (first.value() instanceof Expr content && !tokens.isOrHoldsName(first)) {
            tokens.next();
            return spelt(content);
        }
        if (first.is("(")) {
            Pattern.Parts parts = parts();
            boolean groups = parts.given().size() == 1
                    && !parts.rest()
                    && parts.given().getFirst().name() == null;
            return groups ? parts.given().getFirst().pattern() : new Pattern.Tuple(parts, tokens.from(first));
        }
        if (first.kind() == Kind.BUILT_IN_TYPE && tokens.at(1, ".")) {
            Expr type = new Expr.Identifier(tokens.word());
            tokens.next();
            Expr limit = new Expr.Member(type, tokens.memberName(), tokens.from(first));
            return new Pattern.Literal(limit, limit.span());
        }
        if (!tokens.isOrHoldsName(first)) {
            return literal(first);
        }
        return new Pattern.Named(tokens.path(), tokens.at("(") ? parts() : null, tokens.from(first));
    }

    private Pattern.Parts parts() {
        tokens.expect("(");
        List<Pattern.Part> given = new ArrayList<>();
        boolean rest = false;
        if (!tokens.accept(")")) {
            tokens.descend();
            do {
                if (rest) {
                    throw tokens.expected("`)`", "`..` stands for the rest, so it comes last");
                }
                rest = tokens.accept("..");
                if (!rest) {
                    given.add(part());
                }
            } while (tokens.continuesUntil(")"));
            tokens.ascend();
        }
        return new Pattern.Parts(given, rest);
    }

    private Pattern.Part part() {
        if (!tokens.at(1, ":") || tokens.at(2, ":")) {
            return new Pattern.Part(null, alternatives());
        }
        Name name = tokens.memberName();
        tokens.next();
        return new Pattern.Part(name, alternatives());
    }

    /** The pattern that has the same text as an expression from a hole. */
    private static Pattern spelt(Expr expression) {
        Span span = expression.span();
        if (expression instanceof Expr.Binary either && either.operator() == Operator.BIT_OR) {
            return new Pattern.Or(List.of(spelt(either.left()), spelt(either.right())), span);
        }
        if (expression instanceof Expr.Tuple tuple) {
            return new Pattern.Tuple(spelt(tuple.parts()), span);
        }
        Expr head = expression instanceof Expr.Call call ? call.callee() : expression;
        List<Name> path = new ArrayList<>();
        while (head instanceof Expr.Member member) {
            path.addFirst(member.name());
            head = member.target();
        }
        if (!(head instanceof Expr.Identifier(Name first)) || Words.kindOf(first.text()) == Kind.BUILT_IN_TYPE) {
            return new Pattern.Literal(expression, span);
        }
        path.addFirst(first);
        return new Pattern.Named(path, expression instanceof Expr.Call call ? spelt(call.arguments()) : null, span);
    }

    private static Pattern.Parts spelt(List<Expr> expressions) {
        List<Pattern.Part> parts = new ArrayList<>();
        for (Expr each : expressions) {
            parts.add(
                    each instanceof Expr.Named named
                            ? new Pattern.Part(named.name(), spelt(named.value()))
                            : new Pattern.Part(null, spelt(each)));
        }
        return new Pattern.Parts(parts, false);
    }

    private Pattern literal(Token first) {
        boolean negative = tokens.peek(1).kind() == Kind.INTEGER && tokens.accept("-");
        Object written = tokens.peek().value();
        Expr value = reader.expressions.literal();
        if (value == null) {
            throw tokens.expected("a pattern", first.is("null") ? "compare with `== null`" : ARM);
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
