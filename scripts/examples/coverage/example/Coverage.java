package example;

import java.util.Map;
import weft.jit.hooks.Hooks;
import weft.jit.hooks.LanguageModule;
import weft.jit.hooks.Site;
import weft.jit.source.Source;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;

/** Lists, on stderr, the lines of a script or an input that ran, however it ends. */
public final class Coverage implements LanguageModule {
    private static final String LIBRARY = """
            namespace rt.coverage {
                bool[] ran;

                fn start(i64 lines) { ran = new bool[lines + 1]; }

                fn mark(i64 line) { if (line < ran.len()) ran[line] = true; }

                fn report() {
                    var lines = new List<i64>();
                    for (line in 0..ran.len()) if (ran[line]) lines.push(line);
                    eprint("lines run:", lines.join(" "));
                }
            }
            """;

    private Source measured;

    @Override
    public void teach(Hooks hooks) {
        hooks.library(new Source("coverage.lx", LIBRARY, true));
        hooks.onFunction(this::begin);
        hooks.onStatement(this::mark);
    }

    private void begin(Site site) {
        if (site.inEntry()) {
            measured = site.span().source();
            site.expand("coverage.start($lines);", Map.of("lines", new Expr.Int(measured.lineCount(), site.span())));
            site.cleanUp(site.statements("coverage.report();", Map.of()).getFirst());
        }
    }

    private void mark(Site site) {
        Span span = site.span();
        if (span.source() == measured) {
            site.expand("coverage.mark($line);", Map.of("line", new Expr.Int(span.line(), span)));
        }
    }
}
