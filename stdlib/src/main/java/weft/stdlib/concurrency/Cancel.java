package weft.stdlib.concurrency;

import weft.jit.hooks.CustomStatement;
import weft.jit.hooks.Site;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.parser.Reader;

/** {@code cancel x;} */
record Cancel(Name name, Span span) implements CustomStatement {
    static Stmt parse(Reader reader, Name word) {
        Name name = reader.name();
        reader.endOfStatement();
        return new Cancel(name, reader.from(word.span()));
    }

    @Override
    public void expand(Site site) {
        if (!(site.binding(name) instanceof IntentBinding)) {
            throw new CompileError(name.span(), "cancel expects an intent: " + name.text());
        }
        IntentBinding.consume(site, name).cancel(site);
    }
}
