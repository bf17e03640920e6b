package weft.jit.syntax.lexer;

import org.jspecify.annotations.Nullable;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Node;

/**
 * One token.
 *
 * @param text the spelling of a word, symbol, directive or hole; empty otherwise, so a literal never passes for one
 * @param value what a literal means, what fills a hole, or why the token is malformed
 * @param startsLine whether a line ended since the token before
 * @param docStart where the {@code ///} comment before it starts, or -1
 */
public record Token(
        Kind kind, String text, @Nullable Object value, int start, int end, boolean startsLine, int docStart) {
    public enum Kind {
        /** A word that the core does not reserve. A module or a rule still may. */
        WORD,
        KEYWORD,
        BUILT_IN_TYPE,
        SYMBOL,
        INTEGER,
        REAL,
        STRING,
        /** An interpolation is this, then strings and bracketed parts, then {@link #INTERPOLATION_END}. */
        INTERPOLATION,
        /** A width in braces is a second part, at the end of the first. */
        PART,
        /** Its value is the part's format, if it has one. */
        PART_END,
        INTERPOLATION_END,
        DIRECTIVE,
        /** {@code $x} or {@code $$x}. Within a template its value is the node that fills it. */
        HOLE,
        MALFORMED,
        END
    }

    public boolean is(String spelling) {
        return text.equals(spelling);
    }

    public boolean isWord() {
        return kind == Kind.WORD || kind == Kind.KEYWORD || kind == Kind.BUILT_IN_TYPE;
    }

    public boolean isLiteral() {
        return kind == Kind.INTEGER || kind == Kind.REAL || kind == Kind.STRING || kind == Kind.INTERPOLATION;
    }

    /**
     * If the node is the name of a built-in type, the token gets that kind, and is accepted only where the type would
     * be.
     */
    public Token filledWith(Node node) {
        if (node instanceof Name name && Words.kindOf(name.text()) == Kind.BUILT_IN_TYPE) {
            return new Token(Kind.BUILT_IN_TYPE, name.text(), node, start, end, startsLine, docStart);
        }
        return new Token(kind, text, node, start, end, startsLine, docStart);
    }

    /** What is left of a symbol such as {@code >>} once its first characters have closed type arguments. */
    public Token without(int characters) {
        return new Token(kind, text.substring(characters), value, start + characters, end, false, -1);
    }
}
