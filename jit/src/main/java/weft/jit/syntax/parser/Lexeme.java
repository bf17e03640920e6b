package weft.jit.syntax.parser;

import java.util.ArrayList;
import java.util.List;
import weft.jit.syntax.lexer.Lexer;
import weft.jit.syntax.lexer.Token;
import weft.jit.syntax.lexer.Words;

/** A stretch of text and what it is, for highlighting. Only blanks lie between lexemes. */
public record Lexeme(Kind kind, int start, int end) {
    public enum Kind {
        KEYWORD,
        TYPE,
        NAME,
        NUMBER,
        STRING,
        COMMENT,
        DIRECTIVE,
        SYMBOL,
        MALFORMED
    }

    /** Cuts up any text, however broken or half typed. Offsets are into the text as given. */
    public static List<Lexeme> scan(String text, Grammar grammar) {
        List<Token> tokens = new ArrayList<>();
        Lexer lexer = new Lexer(text);
        do {
            lexer.next(tokens, grammar.syntax.symbols());
        } while (tokens.getLast().kind() != Token.Kind.END);
        List<Lexeme> lexemes = new ArrayList<>();
        int covered = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            addComments(lexemes, text, covered, token.start());
            if (token.kind() != Token.Kind.END) {
                lexemes.add(new Lexeme(kindOf(text, tokens, i, grammar), token.start(), token.end()));
            }
            covered = token.end();
        }
        return lexemes;
    }

    private static void addComments(List<Lexeme> lexemes, String text, int from, int to) {
        String gap = text.substring(from, to);
        if (!gap.isBlank()) {
            int start = to - gap.stripLeading().length();
            lexemes.add(
                    new Lexeme(Kind.COMMENT, start, from + gap.stripTrailing().length()));
        }
    }

    private static Kind kindOf(String text, List<Token> tokens, int index, Grammar grammar) {
        Token token = tokens.get(index);
        return switch (token.kind()) {
            case KEYWORD -> Kind.KEYWORD;
            case BUILT_IN_TYPE -> Kind.TYPE;
            case WORD -> {
                boolean member = index > 0 && tokens.get(index - 1).is(".");
                yield !member && isKeyword(token.text(), tokens.get(index + 1), grammar) ? Kind.KEYWORD : Kind.NAME;
            }
            case INTEGER, REAL -> Kind.NUMBER;
            case STRING, INTERPOLATION, INTERPOLATION_END -> Kind.STRING;
            case DIRECTIVE, HOLE -> Kind.DIRECTIVE;
            case SYMBOL, PART, PART_END, END -> Kind.SYMBOL;
            // A string or comment that is still being typed looks like what it will be.
            case MALFORMED ->
                text.startsWith("/*", token.start())
                        ? Kind.COMMENT
                        : text.startsWith("\"", token.start()) || text.startsWith("f\"", token.start())
                                ? Kind.STRING
                                : Kind.MALFORMED;
        };
    }

    private static boolean isKeyword(String word, Token next, Grammar grammar) {
        if (grammar.reserved.contains(word) || grammar.syntax.words().contains(word)) {
            return true;
        }
        if (word.equals("struct") || word.equals("type")) {
            return next.kind() == Token.Kind.WORD && !next.startsLine() && !Words.CONTEXTUAL.contains(next.text());
        }
        boolean contextual = Words.CONTEXTUAL.contains(word)
                || grammar.statements.containsKey(word)
                || grammar.expressions.containsKey(word)
                || grammar.modifiers.contains(word);
        return contextual && (next.isWord() || next.isLiteral() || next.is("{") || next.is("(") || next.is("["));
    }
}
