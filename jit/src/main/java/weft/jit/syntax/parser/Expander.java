package weft.jit.syntax.parser;

import java.util.ArrayList;
import java.util.List;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.lexer.Token;
import weft.jit.syntax.rules.Holes;
import weft.jit.syntax.rules.SyntaxRules;

/** Reads a use of taught syntax, and answers its template with the holes filled. */
final class Expander {
    private final Reader reader;
    private final TokenStream tokens;
    private final ParseState parse;

    Expander(Reader reader) {
        this.reader = reader;
        this.tokens = reader.tokens;
        this.parse = tokens.parse;
    }

    Stmt statement(SyntaxRules.Rule rule) {
        Token first = tokens.peek();
        Holes holes = new Holes();
        for (int i = 0; i < rule.pattern().size(); i++) {
            SyntaxRules.Piece piece = rule.pattern().get(i);
            long before = parse.size;
            switch (piece.shape()) {
                case LITERAL -> literal(piece.text(), i == rule.pattern().size() - 1);
                case EXPR -> holes.fill(piece.text(), reader.expression(), parse.size - before);
                case STMT -> holes.fill(piece.text(), reader.statement(), parse.size - before);
                case BLOCK -> holes.fill(piece.text(), reader.block(), parse.size - before);
                case IDENT ->
                    holes.fill(piece.text(), tokens.at(Token.Kind.BUILT_IN_TYPE) ? tokens.word() : reader.name(), 1);
            }
            if (piece.shape() == SyntaxRules.Shape.EXPR
                    && i + 1 < rule.pattern().size()) {
                refuseRange(piece, rule.pattern().get(i + 1));
            }
        }
        Span use = tokens.from(first);
        long before = parse.size;
        long expandedBefore = parse.expanded;
        Stmt expansion = open(rule.body(), holes, use).statement();
        countExpansion(before, expandedBefore, use);
        return expansion;
    }

    private void refuseRange(SyntaxRules.Piece hole, SyntaxRules.Piece next) {
        if (tokens.at("..")
                && !next.text().equals("..")
                && !tokens.syntax.rules().containsKey("..")) {
            throw new CompileError(
                    tokens.here(),
                    "a range is not an expression, so it cannot fill `" + hole.text() + "`",
                    "a pattern takes a range as two holes: `expr $from .. expr $to`");
        }
    }

    private void literal(String text, boolean last) {
        if (last && text.equals(";")) {
            reader.endOfStatement();
        } else {
            tokens.expect(text);
        }
    }

    /** Reads from the operator on. A right-associative chain is read whole, by a loop, and expanded from its end. */
    Expr infix(SyntaxRules.Infix operator, Token first, Expr left, long leftSize) {
        record Operand(Token first, Expr value, long size) {}
        String symbol = tokens.peek().text();
        List<Operand> operands = new ArrayList<>(List.of(new Operand(first, left, leftSize)));
        do {
            tokens.next();
            Token start = tokens.peek();
            long before = parse.size;
            Expr value = reader.expressions.binary(operator.precedence() + 1);
            if (operator.rightAssociative() && !tokens.at(symbol)) {
                tokens.descend();
                value = reader.expressions.continueBinary(operator.precedence(), start, value, before);
                tokens.ascend();
            }
            operands.add(new Operand(start, value, parse.size - before));
        } while (operator.rightAssociative() && tokens.at(symbol));
        Operand right = operands.removeLast();
        for (Operand operand : operands.reversed()) {
            Holes holes = new Holes();
            holes.fill("$1", operand.value(), operand.size());
            holes.fill("$2", right.value(), right.size());
            long without = parse.size - holes.totalSize();
            Expr value = expression(operator.body(), holes, tokens.from(operand.first()));
            right = new Operand(operand.first(), value, parse.size - without);
        }
        return right.value();
    }

    Expr prefix(SyntaxRules.Body body) {
        Token first = tokens.next();
        long before = parse.size;
        Holes holes = new Holes();
        holes.fill("$1", reader.expressions.unary(), parse.size - before);
        return expression(body, holes, tokens.from(first));
    }

    private Expr expression(SyntaxRules.Body body, Holes holes, Span use) {
        long before = parse.size;
        long expandedBefore = parse.expanded;
        Expr expansion = open(body, holes, use).expression();
        countExpansion(before, expandedBefore, use);
        return expansion;
    }

    /** Takes the holes' trees off the program's size. Reading the template adds each back once for each use of it. */
    private Reader open(SyntaxRules.Body body, Holes holes, Span use) {
        parse.size -= holes.totalSize();
        TokenStream template = new TokenStream(parse, body);
        template.fillWith(holes);
        template.expansionSite = use.expanding(body.source());
        return new Reader(template);
    }

    private void countExpansion(long sizeBefore, long expandedBefore, Span use) {
        parse.expanded = Math.max(parse.expanded, expandedBefore + parse.size - sizeBefore);
        if (parse.expanded > ParseState.LARGEST_EXPANSION) {
            throw parse.abort(new CompileError(
                    use, "rule expansion is too large", "a hole that is used twice doubles the code at each level"));
        }
    }
}
