package weft.jit.syntax.parser;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Operator;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.syntax.lexer.Token;
import weft.jit.syntax.lexer.Token.Kind;
import weft.jit.syntax.rules.SyntaxRules;

/** Parses expressions by precedence climbing. Chains are read by loops, so only nesting uses the stack. */
final class ExpressionParser {
    private final Reader reader;
    private final TokenStream tokens;

    ExpressionParser(Reader reader, TokenStream tokens) {
        this.reader = reader;
        this.tokens = tokens;
    }

    Expr expression() {
        Expr last = binary(1);
        if (!tokens.at("?")) {
            return last;
        }
        List<Expr> choices = new ArrayList<>();
        while (tokens.at("?")) {
            refusePostfixQuestionMark();
            tokens.next();
            choices.add(last);
            tokens.descend();
            choices.add(expression());
            tokens.ascend();
            if (!tokens.accept(":")) {
                throw tokens.expected("`:`", "a choice is `c ? a : b`, and `try x` passes on an Err or a None");
            }
            last = binary(1);
        }
        for (int i = choices.size() - 2; i >= 0; i -= 2) {
            last = new Expr.Conditional(
                    choices.get(i),
                    choices.get(i + 1),
                    last,
                    tokens.from(choices.get(i).span()));
        }
        return last;
    }

    /** Refuses a {@code ?} that is followed by a symbol with which no expression starts. */
    private void refusePostfixQuestionMark() {
        Token next = tokens.peek(1);
        if (next.is("?")) {
            throw new CompileError(tokens.here(), "lx has no `??`", "`x.or(fallback)` opens an Option or a Result");
        }
        boolean opens = List.of("(", "[", "-", "+", "!", "~", "&", "{", ":").contains(next.text())
                || tokens.syntax.prefixes().containsKey(next.text());
        if ((next.kind() == Kind.SYMBOL && !opens) || next.kind() == Kind.PART_END) {
            throw new CompileError(
                    tokens.here(), "lx has no `?` after a value", "write `try x` to pass on an Err or a None");
        }
    }

    /** An expression whose operators all bind at least as tightly as {@code lowest}. */
    Expr binary(int lowest) {
        Token first = tokens.peek();
        long sizeBefore = tokens.parse.size;
        return continueBinary(lowest, first, unary(), sizeBefore);
    }

    /** The same, with the first operand already read from {@code first} on. */
    Expr continueBinary(int lowest, Token first, Expr operand, long sizeBefore) {
        Expr left = operand;
        while (true) {
            Token symbol = tokens.peek();
            SyntaxRules.Infix taught = tokens.syntax.infixes().get(symbol.text());
            Operator operator = Operator.spelt(symbol.text());
            if (taught != null) {
                if (taught.precedence() < lowest) {
                    return left;
                }
                left = new Expander(reader).infix(taught, first, left, tokens.parse.size - sizeBefore);
            } else if (operator != null && operator.precedence() >= lowest) {
                tokens.next();
                Expr right = binary(operator.precedence() + 1);
                left = new Expr.Binary(operator, left, right, tokens.from(first));
            } else if (symbol.is("is") && Operator.LESS.precedence() >= lowest && !tokens.startsInput(symbol)) {
                tokens.next();
                left = new PatternParser(reader).test(left, first);
            } else {
                return left;
            }
        }
    }

    Expr unary() {
        tokens.descend();
        Token first = tokens.peek();
        SyntaxRules.Body taught = tokens.syntax.prefixes().get(first.text());
        Expr result = taught != null
                ? new Expander(reader).prefix(taught)
                : switch (first.text()) {
                    case "-" -> prefixed(Expr.Prefix.NEGATE);
                    case "!" -> prefixed(Expr.Prefix.NOT);
                    case "~" -> prefixed(Expr.Prefix.COMPLEMENT);
                    case "&" -> prefixed(Expr.Prefix.ADDRESS);
                    case "+" -> {
                        tokens.next();
                        yield unary();
                    }
                    case "(" -> parenthesised(first);
                    case "try" -> Lookahead.tryOperator(tokens) ? attempt() : postfix(first, primary(first));
                    default -> postfix(first, primary(first));
                };
        tokens.ascend();
        return result;
    }

    private Expr prefixed(Expr.Prefix operator) {
        Token first = tokens.next();
        if (operator == Expr.Prefix.NEGATE && tokens.peek().value() instanceof Long value && value == Long.MIN_VALUE) {
            tokens.next();
            return new Expr.Int(Long.MIN_VALUE, tokens.from(first));
        }
        return new Expr.Unary(operator, unary(), tokens.from(first));
    }

    private Expr attempt() {
        Token first = tokens.next();
        return new Expr.Try(unary(), tokens.from(first));
    }

    private Expr parenthesised(Token first) {
        if (new Lookahead(tokens, 0).closure()) {
            return closure(first);
        }
        boolean cast = new Lookahead(tokens, 0).cast();
        tokens.next();
        if (cast) {
            TypeExpr type = reader.type();
            tokens.expect(")");
            return new Expr.Cast(type, unary(), tokens.from(first));
        }
        return postfix(first, new TupleParser(reader).inParentheses(first));
    }

    private Expr closure(Token first) {
        tokens.expect("(");
        List<Expr.LambdaParameter> parameters = new ArrayList<>();
        if (!tokens.accept(")")) {
            do {
                boolean ref = tokens.accept("ref");
                TypeExpr type = tokens.at(1, ",") || tokens.at(1, ")") ? null : reader.type();
                if (type instanceof TypeExpr.Tuple && (tokens.at(",") || tokens.at(")"))) {
                    throw tokens.expected("a name", "a parameter is not taken apart: write `(pair) => pair.0`");
                }
                parameters.add(new Expr.LambdaParameter(ref, type, tokens.name()));
            } while (tokens.continuesUntil(")"));
        }
        tokens.expect("=>");
        Stmt body = reader.statements.atBlock() ? reader.block() : reader.statements.simple();
        return new Expr.Lambda(parameters, body, tokens.from(first));
    }

    private Expr postfix(Token first, Expr start) {
        Expr value = start;
        while (true) {
            switch (tokens.peek().text()) {
                case "(" -> value = new Expr.Call(value, arguments(), tokens.from(first));
                case "." -> {
                    tokens.next();
                    Name name = tokens.at(Kind.INTEGER) ? new TupleParser(reader).position() : memberOf(value);
                    value = new Expr.Member(value, name, tokens.from(first));
                }
                case "[" -> {
                    tokens.next();
                    Expr index = expression();
                    tokens.expect("]");
                    value = new Expr.Index(value, index, tokens.from(first));
                }
                case "<" -> {
                    boolean named = value instanceof Expr.Identifier || value instanceof Expr.Member;
                    if (!named || !new Lookahead(tokens, 0).typeArgumentsOfValue()) {
                        return value;
                    }
                    value = new Expr.Instantiate(value, reader.types.arguments(), tokens.from(first));
                }
                default -> {
                    return value;
                }
            }
        }
    }

    /** An operator that overrides another can call it, as in {@code base.operator==(other)}. */
    private Name memberOf(Expr target) {
        boolean ofBase =
                target instanceof Expr.Identifier(Name name) && name.text().equals("base");
        return ofBase ? OperatorNames.member(tokens) : tokens.memberName();
    }

    List<Expr> arguments() {
        tokens.expect("(");
        List<Expr> arguments = new ArrayList<>();
        if (!tokens.accept(")")) {
            do {
                arguments.add(argument());
            } while (tokens.continuesUntil(")"));
        }
        return arguments;
    }

    private Expr argument() {
        Token first = tokens.peek();
        if (tokens.isOrHoldsName(first) && tokens.at(1, ":") && !tokens.at(2, ":")) {
            Name name = tokens.name();
            tokens.next();
            return new Expr.Named(name, argumentValue(), tokens.from(first));
        }
        if (tokens.isName(first) && tokens.at(1, "=")) {
            tokens.next();
            throw tokens.expected("`,` or `)`", "an argument is named with a colon: `" + first.text() + ": value`");
        }
        return argumentValue();
    }

    private Expr argumentValue() {
        Token first = tokens.peek();
        if (first.is(".") && tokens.isOrHoldsName(tokens.peek(1))) {
            tokens.next();
            return new Expr.Label(tokens.name(), tokens.from(first));
        }
        return tokens.accept("ref") ? new Expr.Ref(expression(), tokens.from(first)) : expression();
    }

    private Expr primary(Token first) {
        if (first.kind() == Kind.WORD) {
            Hook<Expr> hook = tokens.parse.grammar.expressions.get(first.text());
            if (hook != null && (!tokens.isName(first) || Lookahead.keyword(tokens))) {
                return hook.parse(reader, tokens.word());
            }
        }
        if (first.is("match") && (Lookahead.beforeOperand(tokens) || new Lookahead(tokens, 1).parenthesesThenBlock())) {
            return new MatchParser(reader).expression();
        }
        if (tokens.isName(first) || (first.kind() == Kind.BUILT_IN_TYPE && tokens.at(1, "."))) {
            return new Expr.Identifier(tokens.word());
        }
        Expr literal = literal();
        if (literal != null) {
            return literal;
        }
        if (first.kind() == Kind.INTERPOLATION) {
            return interpolation();
        }
        return switch (first.text()) {
            case "self", "base" -> new Expr.Identifier(tokens.word());
            case "null" -> new Expr.Null(tokens.spanOf(tokens.next()));
            case "new" -> creation();
            case "[" -> array();
            default -> throw notAnExpression(first);
        };
    }

    /** Takes a number, a string, a truth value or a hole that holds an expression, if one is here. */
    @Nullable
    Expr literal() {
        Token token = tokens.peek();
        Span span = tokens.here();
        Expr literal = null;
        if (token.value() instanceof Long value) {
            literal = new Expr.Int(value, span);
            if (value < 0 && tokens.source.text().charAt(token.start()) != '0') {
                // A decimal above the largest i64 is a u64. Hex and binary literals are bit patterns, and stay i64.
                TypeExpr unsigned = new TypeExpr.Named(List.of(new Name("u64", span, true)), List.of(), span);
                literal = new Expr.Cast(unsigned, literal, span);
            }
        } else if (token.value() instanceof Double value) {
            literal = new Expr.Real(value, span);
        } else if (token.value() instanceof String value) {
            literal = new Expr.Text(value, span);
        } else if (token.value() instanceof Expr content) {
            literal = content;
        } else if (token.is("true") || token.is("false")) {
            literal = new Expr.Bool(token.is("true"), span);
        }
        if (literal != null) {
            tokens.next();
        }
        return literal;
    }

    private CompileError notAnExpression(Token found) {
        String what = "an expression";
        if (found.kind() == Kind.BUILT_IN_TYPE && tokens.at(1, "(")) {
            String help = found.is("str") ? "`f\"{x}\"` makes a string" : "a cast is `(" + found.text() + ") x`";
            return tokens.expected(what, help);
        }
        if (found.kind() == Kind.WORD) {
            return tokens.expected(what, "`" + found.text() + "` is a reserved word");
        }
        return switch (found.text()) {
            case "if" -> tokens.expected(what, "`if` is a statement; `c ? a : b` chooses a value");
            case "fn" -> tokens.expected(what, "a closure is `(x) => x + 1`");
            case "{" -> tokens.expected(what, "an array is `[1, 2, 3]`, and a map starts as `new Map<K, V>()`");
            case "=" -> tokens.expected(what, "`==` and `!=` compare");
            case "ref" -> tokens.expected(what, "`ref` stands only before an argument or a parameter");
            case "." -> tokens.expected(what, "a number starts with a digit: `0.5`");
            default -> tokens.expected(what);
        };
    }

    private Expr creation() {
        Token first = tokens.next();
        TypeExpr type = reader.type();
        if (tokens.accept("[")) {
            Expr length = expression();
            tokens.expect("]");
            return new Expr.NewArray(type, length, tokens.from(first));
        }
        if (!tokens.at("(")) {
            throw type instanceof TypeExpr.Array
                    ? tokens.expected("a length in `[ ]`", "write `new i64[n]`, or list the elements: `[1, 2, 3]`")
                    : tokens.expected("`(`", "`new C(a, b)` makes an object and calls its `init`");
        }
        return new Expr.New(type, arguments(), tokens.from(first));
    }

    private Expr array() {
        Token first = tokens.next();
        List<Expr> elements = new ArrayList<>();
        if (!tokens.accept("]")) {
            do {
                elements.add(expression());
            } while (tokens.continuesUntil("]"));
        }
        return new Expr.ArrayLiteral(elements, tokens.from(first));
    }

    private Expr interpolation() {
        Token first = tokens.next();
        List<Expr.Part> parts = new ArrayList<>();
        for (Token token = tokens.next(); token.kind() != Kind.INTERPOLATION_END; token = tokens.next()) {
            if (token.value() instanceof String text) {
                parts.add(new Expr.Part(new Expr.Text(text, tokens.spanOf(token)), null, null));
                continue;
            }
            Expr value = expression();
            Expr width = null;
            if (tokens.at(Kind.PART)) {
                tokens.next();
                width = expression();
                partEnd();
            }
            parts.add(new Expr.Part(value, partEnd(), width));
        }
        return new Expr.Interpolation(parts, tokens.from(first));
    }

    private Expr.@Nullable Format partEnd() {
        if (!tokens.at(Kind.PART_END)) {
            throw tokens.expected("`}`");
        }
        return (Expr.Format) tokens.next().value();
    }
}
