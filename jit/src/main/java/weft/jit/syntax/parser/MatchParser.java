package weft.jit.syntax.parser;

import java.util.ArrayList;
import java.util.List;
import weft.jit.source.CompileError;
import weft.jit.source.Diagnostic;
import weft.jit.syntax.ast.Arm;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.lexer.Token;

/** Parses a {@code match}, as a statement or as an expression. */
final class MatchParser {
    private final Reader reader;
    private final TokenStream tokens;
    private final PatternParser patterns;

    MatchParser(Reader reader) {
        this.reader = reader;
        this.tokens = reader.tokens;
        this.patterns = new PatternParser(reader);
    }

    Stmt statement() {
        Token first = tokens.peek();
        Expr subject = reader.statements.head();
        List<Arm<Stmt>> arms = new ArrayList<>();
        ItemList items = ItemList.inBraces(tokens);
        while (items.hasNext()) {
            try {
                PatternParser.Head head = patterns.head();
                arms.add(new Arm<>(head.pattern(), head.guard(), reader.statement()));
                tokens.accept(",");
            } catch (CompileError error) {
                items.recover(explained(error));
            }
        }
        return new Stmt.Match(subject, arms, tokens.from(first));
    }

    /** Explains an arm that ends as those of an expression do. */
    private CompileError explained(CompileError error) {
        Diagnostic first = error.diagnostics().getFirst();
        return tokens.at(",") && first.help() == null
                ? new CompileError(first.withHelp("a `match` that starts a statement has statements for arms; "
                        + "for a value, write `return match ...;` or put it in parentheses"))
                : error;
    }

    Expr expression() {
        Token first = tokens.peek();
        Expr subject = reader.statements.head();
        tokens.expect("{");
        boolean linesEndedStatements = tokens.linesEndStatements;
        tokens.linesEndStatements = false;
        List<Arm<Expr>> arms = new ArrayList<>();
        do {
            PatternParser.Head head = patterns.head();
            if (List.of("{", "return", "break", "continue")
                    .contains(tokens.peek().text())) {
                throw tokens.expected(
                        "an expression",
                        "the arms of this `match` are values; for statements, let it start a statement");
            }
            arms.add(new Arm<>(head.pattern(), head.guard(), reader.expression()));
            if (tokens.at(";")) {
                throw tokens.expected("`,` or `}`", "the arms of a `match` that has a value are separated by commas");
            }
        } while (tokens.continuesUntil("}"));
        tokens.linesEndStatements = linesEndedStatements;
        return new Expr.Match(subject, arms, tokens.from(first));
    }
}
