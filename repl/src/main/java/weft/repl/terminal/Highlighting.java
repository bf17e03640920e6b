package weft.repl.terminal;

import org.jline.reader.Highlighter;
import org.jline.reader.LineReader;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jspecify.annotations.Nullable;
import weft.jit.syntax.parser.Grammar;
import weft.jit.syntax.parser.Lexeme;
import weft.repl.text.Palette;
import weft.repl.text.Style;

/** Colours an entry by what the compiler's own lexer makes of it. */
final class Highlighting implements Highlighter {
    /** JLine's own shows a search's match and a marked region, and spells out control characters. */
    private final Highlighter standard = new DefaultHighlighter();

    private Grammar grammar = new Grammar();

    void use(Grammar current) {
        grammar = current;
    }

    @Override
    public AttributedString highlight(LineReader reader, String text) {
        boolean special = reader.getSearchTerm() != null
                || reader.getRegionActive() != LineReader.RegionType.NONE
                || text.chars().anyMatch(c -> Character.isISOControl(c) && c != '\n' && c != '\t');
        if (special) {
            return standard.highlight(reader, text);
        }
        StringBuilder painted = new StringBuilder();
        int done = 0;
        for (Lexeme lexeme : Lexeme.scan(text, grammar)) {
            Style style = style(lexeme.kind());
            if (style != null && lexeme.start() >= done) {
                painted.append(text, done, lexeme.start())
                        .append(Palette.COLOUR.paint(style, text.substring(lexeme.start(), lexeme.end())));
                done = lexeme.end();
            }
        }
        return new AttributedStringBuilder()
                .ansiAppend(painted.append(text, done, text.length()).toString())
                .toAttributedString();
    }

    private static @Nullable Style style(Lexeme.Kind kind) {
        return switch (kind) {
            case KEYWORD, DIRECTIVE -> Style.KEYWORD;
            case TYPE -> Style.NAME;
            case NUMBER -> Style.NUMBER;
            case STRING -> Style.STRING;
            case COMMENT -> Style.DIM;
            case NAME, SYMBOL, MALFORMED -> null;
        };
    }
}
