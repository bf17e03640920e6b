package weft.jit.syntax.parser;

import java.util.ArrayList;
import java.util.List;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.lexer.Token;

/** Parses tuples, and the lists of names that take them apart. */
final class TupleParser {
    private final Reader reader;
    private final TokenStream tokens;

    TupleParser(Reader reader) {
        this.reader = reader;
        this.tokens = reader.tokens;
    }

    /** What follows an opening parenthesis, up to and with the closing one: a tuple, {@code ()} or one expression. */
    Expr inParentheses(Token open) {
        if (tokens.accept(")")) {
            return new Expr.Tuple(List.of(), tokens.from(open));
        }
        Expr first = reader.expression();
        if (!tokens.at(",")) {
            if (tokens.at(":") && first instanceof Expr.Identifier) {
                throw tokens.expected("`)`", "a tuple's parts have no names; a struct's do");
            }
            tokens.expect(")");
            return first;
        }
        List<Expr> parts = new ArrayList<>(List.of(first));
        while (tokens.continuesUntil(")")) {
            parts.add(reader.expression());
        }
        requireSeveral(parts, tokens.from(open));
        return new Expr.Tuple(parts, tokens.from(open));
    }

    static void requireSeveral(List<?> parts, Span span) {
        if (parts.size() < 2) {
            throw new CompileError(span, "a tuple has two parts or more");
        }
    }

    /** Whether {@code var (a, b) =} starts here. */
    boolean atDeclaration() {
        int word = tokens.at("private") ? 1 : 0;
        return tokens.at(word, "var") && new Lookahead(tokens, word + 1).parenthesesThen("=");
    }

    /** That declaration, without its semicolon. */
    Stmt declaration() {
        Token first = tokens.peek();
        List<Annotation> modifiers =
                first.is("private") ? List.of(new Annotation(tokens.word(), List.of())) : List.of();
        tokens.next();
        Expr.Tuple names = names();
        tokens.expect("=");
        return new Stmt.Unpack(modifiers, names, reader.expression(), false, tokens.from(first));
    }

    /**
     * A variable of a {@code for}. For a list of names, it answers a name that no program can write, and adds the
     * statement that takes that apart.
     */
    Name loopVariable(List<Stmt> opening) {
        if (!tokens.at("(")) {
            return tokens.name();
        }
        Expr.Tuple names = names();
        Name whole = Name.generate("element", opening.size(), names.span());
        opening.add(new Stmt.Unpack(List.of(), names, new Expr.Identifier(whole), true, names.span()));
        return whole;
    }

    private Expr.Tuple names() {
        tokens.descend();
        Token open = tokens.next();
        List<Expr> parts = new ArrayList<>();
        do {
            if (new Lookahead(tokens, 0).declaration()) {
                throw tokens.expected("a name", "the names take their types from the tuple, so leave the types out");
            }
            parts.add(tokens.at("(") ? names() : new Expr.Identifier(tokens.name()));
        } while (tokens.continuesUntil(")"));
        tokens.ascend();
        requireSeveral(parts, tokens.from(open));
        return new Expr.Tuple(parts, tokens.from(open));
    }

    /** The digits after a dot, as the name of a tuple's part. */
    Name position() {
        Token digits = tokens.next();
        String text = tokens.source.text().substring(digits.start(), digits.end());
        return new Name(text, tokens.spanOf(digits), tokens.source.library());
    }
}
