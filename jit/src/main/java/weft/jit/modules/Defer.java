package weft.jit.modules;

import weft.jit.hooks.CustomStatement;
import weft.jit.hooks.Hooks;
import weft.jit.hooks.LanguageModule;
import weft.jit.hooks.Site;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Stmt;

/** {@code defer STATEMENT}: a clean-up that is the same on every way out. */
public final class Defer implements LanguageModule {
    private record Statement(Stmt deferred, Span span) implements CustomStatement {
        @Override
        public void expand(Site site) {
            site.cleanUp(deferred);
        }
    }

    @Override
    public void teach(Hooks hooks) {
        hooks.grammar()
                .statement(
                        "defer", false, (reader, word) -> new Statement(reader.statement(), reader.from(word.span())));
    }
}
