package weft.jit.syntax.parser;

import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Node;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;

/** The parser, as a hook sees it. Whatever does not find what it expects throws a compile error. */
public final class Reader {
    final TokenStream tokens;
    final TypeParser types;
    final ExpressionParser expressions;
    final StatementParser statements;
    final DeclarationParser declarations;

    Reader(TokenStream tokens) {
        this.tokens = tokens;
        this.types = new TypeParser(this, tokens);
        this.expressions = new ExpressionParser(this, tokens);
        this.statements = new StatementParser(this, tokens);
        this.declarations = new DeclarationParser(this, tokens);
    }

    public Expr expression() {
        return expressions.expression();
    }

    /** An expression in parentheses, as after {@code while}. */
    public Expr parenthesised() {
        expect("(");
        Expr inside = expression();
        expect(")");
        return inside;
    }

    public Stmt statement() {
        return statements.statement();
    }

    public Stmt.Block block() {
        return statements.block();
    }

    public TypeExpr type() {
        return types.type();
    }

    public Name name() {
        return tokens.name();
    }

    /** Whether the current token is this word or symbol. */
    public boolean at(String text) {
        return tokens.at(text);
    }

    public boolean at(int ahead, String text) {
        return tokens.at(ahead, text);
    }

    public boolean atName() {
        return tokens.isOrHoldsName(tokens.peek());
    }

    /** Whether a block opens here, or a hole that holds a block or a statement. */
    public boolean atBlock() {
        return statements.atBlock();
    }

    /**
     * Whether a node is the placeholder for a hole, while a rule is being defined. A hook should not judge it: the hook
     * is called again at each use, with what fills the hole.
     */
    public boolean isPlaceholder(Node node) {
        return tokens.isPlaceholder(node);
    }

    public boolean accept(String text) {
        return tokens.accept(text);
    }

    public void expect(String text) {
        tokens.expect(text);
    }

    /** An error that says what was expected here, and what was found. */
    public CompileError expected(String what) {
        return tokens.expected(what);
    }

    /** Takes the semicolon, which is optional at the end of a line at the prompt. */
    public void endOfStatement() {
        statements.end();
    }

    /** The place of the current token. */
    public Span here() {
        return tokens.here();
    }

    /** From a place up to the end of the last token consumed. */
    public Span from(Span start) {
        return tokens.from(start);
    }

    /** The grammar being read with, for templates and fresh names. */
    public Grammar grammar() {
        return tokens.parse.grammar;
    }
}
