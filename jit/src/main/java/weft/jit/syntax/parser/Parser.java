package weft.jit.syntax.parser;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.lexer.Lexer;

/** Turns text into statements. Directives take effect as they are read, and change the grammar that is passed in. */
public final class Parser {
    private Parser() {}

    /** @throws CompileError with every independent syntax error */
    public static List<Stmt> file(Source source, Grammar grammar, SourceLoader loader) {
        return statements(open(source, grammar, loader, false));
    }

    /**
     * Parses what was typed or pasted at the prompt. Outside braces, the end of a line ends a complete statement that the
     * next line cannot continue.
     *
     * @throws CompileError with every independent syntax error
     */
    public static List<Stmt> input(Source source, Grammar grammar, SourceLoader loader) {
        return statements(open(source, grammar, loader, true));
    }

    /**
     * Whether the prompt should stop asking for lines. Text with an error goes on until its braces close, so that the rest
     * of a broken function is not run as separate inputs. The grammar is left as it was.
     */
    public static boolean isComplete(String text, Grammar grammar) {
        TokenStream tokens = open(new Source("", text, false), grammar.copy(), null, true);
        try {
            statements(tokens);
            return true;
        } catch (CompileError error) {
            return !tokens.parse.incomplete || tokens.parse.stringSwallowedBrace;
        }
    }

    private static TokenStream open(Source source, Grammar grammar, @Nullable SourceLoader loader, boolean prompt) {
        TokenStream tokens = new TokenStream(
                new ParseState(grammar, source, loader), source, new Lexer(source.text()), grammar.syntax);
        tokens.linesEndStatements = prompt;
        return tokens;
    }

    static List<Stmt> statements(TokenStream tokens) {
        return read(tokens, reader -> reader.statements.all());
    }

    /** Runs one production, and throws the errors that it recovered from together with any that it did not. */
    static <T> T read(TokenStream tokens, Function<Reader, T> production) {
        T result;
        try {
            result = production.apply(new Reader(tokens));
        } catch (CompileError error) {
            tokens.parse.report(error);
            tokens.parse.finish();
            throw error;
        }
        tokens.parse.finish();
        return result;
    }
}
