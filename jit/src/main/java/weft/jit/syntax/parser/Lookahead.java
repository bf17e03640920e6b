package weft.jit.syntax.parser;

import weft.jit.source.Feature;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.syntax.lexer.Token;
import weft.jit.syntax.lexer.Token.Kind;

/** Settles the places where the grammar could go two ways, by scanning ahead. It consumes and builds nothing. */
final class Lookahead {
    private final TokenStream tokens;
    private int ahead;
    private int depth;

    /** How many characters of the current symbol, such as {@code >>}, have closed type arguments. */
    private int angles;

    /**
     * Set where a type is expected. Elsewhere a type argument has no arithmetic, so that {@code f(a < b + 1, c > (d))}
     * is two comparisons.
     */
    private boolean typeExpected;

    Lookahead(TokenStream tokens, int ahead) {
        this.tokens = tokens;
        this.ahead = ahead;
    }

    /** Whether the unreserved word here is a keyword: a word, a block, or parentheses and a block follow. */
    static boolean keyword(TokenStream tokens) {
        Token next = tokens.peek(1);
        if (isWordOrHole(next)) {
            return !(isTest(tokens, 1) && !tokens.at(2, "(")) && !tokens.startsInput(next);
        }
        return next.is("{") || new Lookahead(tokens, 1).parenthesesThenBlock();
    }

    /** Whether the {@code try} here is the operator, and neither a name nor the start of a {@code try} block. */
    static boolean tryOperator(TokenStream tokens) {
        return beforeOperand(tokens) && !(tokens.peek(1).value() instanceof Stmt);
    }

    /** Whether a word or a literal follows the word here, and could not follow it if that were a name. */
    static boolean beforeOperand(TokenStream tokens) {
        Token next = tokens.peek(1);
        boolean taught = tokens.syntax.infixes().containsKey(next.text())
                || (tokens.syntax.words().contains(next.text())
                        && !tokens.syntax.prefixes().containsKey(next.text()));
        return (isWordOrHole(next) || next.isLiteral()) && !taught && !isTest(tokens, 1) && !tokens.startsInput(next);
    }

    /** Whether an {@code is} stands this far ahead, with the start of a type or a pattern after it. */
    private static boolean isTest(TokenStream tokens, int ahead) {
        if (!tokens.at(ahead, "is")) {
            return false;
        }
        Token next = tokens.peek(ahead + 1);
        return isWordOrHole(next) || next.isLiteral() || next.is("-") || next.is("(");
    }

    private static boolean isWordOrHole(Token token) {
        return token.isWord() || token.kind() == Kind.HOLE;
    }

    boolean parenthesesThenBlock() {
        return parentheses() && (token().is("{") || token().value() instanceof Stmt);
    }

    boolean parenthesesThen(String text) {
        return parentheses() && token().is(text);
    }

    /**
     * Whether the subject and the arms of a {@code match} follow, end an input, and are written as values. An arm that is
     * a statement ends in a semicolon or a brace.
     */
    boolean armsOfShownValue() {
        if (!parentheses() || !accept("{")) {
            return false;
        }
        boolean values = false;
        for (int open = 1; open > 0; ahead++) {
            Token token = token();
            if (token.kind() == Kind.END || (open == 1 && token.is(";"))) {
                return false;
            }
            if (open == 1 && (token.is(",") || token.is("}"))) {
                Token last = tokens.peek(ahead - 1);
                values |= !last.is("}") && !last.is("{") && !last.is(",");
            }
            switch (token.text()) {
                case "(", "[", "{" -> open++;
                case ")", "]", "}" -> open--;
                default -> {}
            }
        }
        return values && (token().kind() == Kind.END || tokens.startsInput(token()));
    }

    private boolean parentheses() {
        if (!accept("(")) {
            return false;
        }
        for (int open = 1; open > 0; ahead++) {
            Token token = token();
            if (token.kind() == Kind.END) {
                return false;
            }
            open += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        }
        return true;
    }

    /** Whether a type follows, and is all that is left of the statement. */
    boolean lastType() {
        typeExpected = true;
        if (!type() || angles > 0) {
            return false;
        }
        Token next = token();
        return next.is(";") || next.is("}") || next.kind() == Kind.END || (next.startsLine() && next.isWord());
    }

    /**
     * Whether a type and then a name follow. A reserved word counts as the name, so that the error can say it is
     * reserved.
     */
    boolean declaration() {
        typeExpected = true;
        Token first = token();
        if (!type() || angles > 0 || tokens.startsInput(token())) {
            return false;
        }
        Token name = token();
        if (tokens.isOrHoldsName(name)) {
            return !isTest(tokens, ahead) || new Lookahead(tokens, ahead + 1).parenthesesThenBlock();
        }
        return name.isWord()
                && !name.startsLine()
                && !tokens.syntax.infixes().containsKey(name.text())
                && (first.kind() == Kind.BUILT_IN_TYPE || tokens.at(ahead + 1, "="));
    }

    /** What follows {@code extend} when it is not a name: any type parameters, some types and a brace. */
    boolean extension() {
        if (token().is("<") && !typeArguments()) {
            return false;
        }
        boolean types = type();
        while (types && accept(",")) {
            types = type();
        }
        return types && token().is("{");
    }

    /** Type arguments before a call or a dot. */
    boolean typeArgumentsOfValue() {
        return typeArguments() && (accept("(") || accept("."));
    }

    /** A closure's parameters and its arrow. */
    boolean closure() {
        accept("(");
        while (!accept(")")) {
            accept("ref");
            if (token().value() instanceof Expr.Identifier) {
                ahead++;
            } else if (!type()) {
                return false;
            }
            if (tokens.isOrHoldsName(token())) {
                ahead++;
            }
            if (!accept(",") && !token().is(")")) {
                return false;
            }
        }
        return accept("=>");
    }

    boolean cast() {
        accept("(");
        Token first = token();
        if (!type() || !accept(")")) {
            return false;
        }
        if (first.kind() == Kind.BUILT_IN_TYPE || first.is("fn") || first.value() instanceof TypeExpr) {
            return true;
        }
        Token next = token();
        if (tokens.startsInput(next) || isTest(tokens, ahead)) {
            return false;
        }
        return switch (next.text()) {
            case "new", "self", "base", "true", "false", "null" -> true;
            // The parser cannot tell a type's name from a variable's, so `(a) - b` is a subtraction unless a file asks.
            case "&", "-", "~" -> tokens.source.has(Feature.PREFIX_CASTS);
            case "(" -> tokens.source.has(Feature.PREFIX_CASTS) || (++depth < ParseState.DEEPEST_NESTING && cast());
            default ->
                next.isLiteral()
                        || tokens.isName(next)
                        || next.kind() == Kind.BUILT_IN_TYPE
                        || next.value() instanceof Expr;
        };
    }

    private boolean type() {
        if (++depth > ParseState.DEEPEST_NESTING || !elementType()) {
            return false;
        }
        while (angles == 0 && token().is("[") && tokens.at(ahead + 1, "]")) {
            ahead += 2;
        }
        depth--;
        return true;
    }

    private boolean elementType() {
        Token first = token();
        if (accept("fn")) {
            return functionType();
        }
        if (accept("(")) {
            return parenthesisedTypes();
        }
        ahead++;
        if (first.kind() == Kind.BUILT_IN_TYPE || first.value() instanceof TypeExpr) {
            return true;
        }
        if (!tokens.isName(first) && !tokens.parse.grammar.types.containsKey(first.text())) {
            return false;
        }
        while (token().is(".") && tokens.isName(tokens.peek(ahead + 1))) {
            ahead += 2;
        }
        return !token().is("<") || typeArguments();
    }

    /** A tuple's parts, or one function type. */
    private boolean parenthesisedTypes() {
        boolean enough = token().is("fn");
        if (!type()) {
            return false;
        }
        while (accept(",") && !token().is(")")) {
            if (!type()) {
                return false;
            }
            enough = true;
        }
        return enough && accept(")");
    }

    private boolean functionType() {
        if (!accept("(")) {
            return false;
        }
        while (!accept(")")) {
            accept("ref");
            if (!type() || (!accept(",") && !token().is(")"))) {
                return false;
            }
        }
        return !accept("->") || type();
    }

    private boolean typeArguments() {
        accept("<");
        do {
            if (token().kind() == Kind.INTEGER || token().value() instanceof Expr) {
                ahead++;
            } else if (token().is("-") && tokens.peek(ahead + 1).kind() == Kind.INTEGER) {
                ahead += 2;
            } else if (!type()) {
                return false;
            }
        } while (accept(",") || (typeExpected && TypeParser.isArithmetic(token()) && accept(token().text())));
        String symbol = token().text();
        if (!symbol.startsWith(">", angles)) {
            return false;
        }
        if (++angles == symbol.length()) {
            angles = 0;
            ahead++;
        }
        return true;
    }

    private boolean accept(String text) {
        if (angles > 0 || !token().is(text)) {
            return false;
        }
        ahead++;
        return true;
    }

    private Token token() {
        return tokens.peek(ahead);
    }
}
