package weft.jit.syntax.parser;

import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Diagnostic;
import weft.jit.syntax.lexer.Token;
import weft.jit.syntax.lexer.Token.Kind;

/** Walks a list of statements, members or arms, and after an error finds where the next one starts. */
final class ItemList {
    private final TokenStream tokens;
    private final @Nullable Token opening;
    private final boolean linesEndedStatements;
    private final int depth;
    private int itemStart;

    private ItemList(TokenStream tokens, @Nullable Token opening) {
        this.tokens = tokens;
        this.opening = opening;
        this.linesEndedStatements = tokens.linesEndStatements;
        this.depth = tokens.parse.depth;
    }

    static ItemList untilEnd(TokenStream tokens) {
        return new ItemList(tokens, null);
    }

    /** Takes the opening brace. */
    static ItemList inBraces(TokenStream tokens) {
        ItemList items = new ItemList(tokens, tokens.peek());
        tokens.expect("{");
        tokens.linesEndStatements = false;
        return items;
    }

    /** Takes the closing brace, if that is next. */
    boolean hasNext() {
        while (opening == null && tokens.at("}")) {
            // After another error, a brace too many is probably that error's doing.
            if (!tokens.parse.failed()) {
                tokens.parse.report(new CompileError(tokens.here(), "this `}` closes nothing"));
            }
            tokens.next();
        }
        if (opening != null && tokens.accept("}")) {
            tokens.linesEndStatements = linesEndedStatements;
            return false;
        }
        if (opening != null && tokens.at(Kind.END)) {
            Diagnostic unclosed = tokens.expected("`}`").diagnostics().getFirst();
            throw tokens.parse.abort(
                    tokens.parse.stringSwallowedBrace
                            ? CompileError.alreadyReported()
                            : new CompileError(unclosed.withNote(tokens.spanOf(opening), "to close this")));
        }
        itemStart = tokens.mark();
        return !tokens.at(Kind.END);
    }

    /** Reports an error and passes over the item that it is in. */
    void recover(CompileError error) {
        ParseState parse = tokens.parse;
        parse.report(error);
        parse.incomplete |= tokens.at(Kind.END) && opening != null;
        if (parse.aborted() || tokens.at(Kind.END)) {
            throw parse.abort(CompileError.alreadyReported());
        }
        parse.depth = depth;
        tokens.linesEndStatements = opening == null && linesEndedStatements;
        int failure = tokens.mark();
        tokens.reset(itemStart);
        skipItem(failure);
    }

    /**
     * An item ends after the place of its error, at a semicolon or closing brace of its own. Parentheses are not matched,
     * as they are often what is wrong; so the semicolons of a {@code for} are told by being on its line.
     */
    private void skipItem(int failure) {
        int braces = 0;
        boolean inLoopHead = false;
        while (!tokens.at(Kind.END) && !(braces == 0 && opening != null && tokens.at("}"))) {
            Token token = tokens.next();
            braces += token.is("{") ? 1 : token.is("}") ? -1 : 0;
            inLoopHead = token.is("for")
                    || (inLoopHead && !token.is("{") && !tokens.peek().startsLine());
            if (braces <= 0 && tokens.mark() > failure && endsItem(token, inLoopHead)) {
                return;
            }
        }
        tokens.parse.incomplete |= braces > 0;
    }

    private boolean endsItem(Token token, boolean inLoopHead) {
        Token next = tokens.peek();
        if (next.is("else") || next.is("catch")) {
            return false;
        }
        if (token.is("}")) {
            return next.kind() != Kind.SYMBOL || next.startsLine();
        }
        boolean tookRestOfLine = token.kind() == Kind.MALFORMED && next.startsLine();
        return (token.is(";") && !inLoopHead) || tookRestOfLine;
    }
}
