package weft.jit.syntax;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;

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
        Tokens tokens = open(new Source("", text, false), grammar.copy(), null, true);
        try {
            statements(tokens);
            return true;
        } catch (CompileError error) {
            return !tokens.parse.wantsMore || tokens.parse.lostBrackets;
        }
    }

    private static Tokens open(Source source, Grammar grammar, @Nullable SourceLoader loader, boolean prompt) {
        Tokens tokens =
                new Tokens(new Parse(grammar, source, loader), source, new Lexer(source.text()), grammar.lessons);
        tokens.linesEndStatements = prompt;
        return tokens;
    }

    static List<Stmt> statements(Tokens tokens) {
        return read(tokens, reader -> reader.statements.all());
    }

    /** Runs one production, and throws the errors that it recovered from together with any that it did not. */
    static <T> T read(Tokens tokens, Function<Reader, T> production) {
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
