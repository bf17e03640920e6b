package weft.stdlib.concurrency;

import weft.jit.hooks.CustomStatement;
import weft.jit.hooks.Site;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.parser.Reader;

/** {@code intent x = f(a);} */
record Intent(Name name, Expr value, Span span) implements CustomStatement {
    static Stmt parse(Reader reader, Name word) {
        Name name = reader.name();
        if (!reader.accept("=")) {
            throw needsCall(name, name.span());
        }
        Expr value = reader.expression();
        reader.endOfStatement();
        return new Intent(name, value, reader.from(word.span()));
    }

    private static CompileError needsCall(Name name, Span at) {
        return new CompileError(at, "an intent must be initialized by a call: " + name.text());
    }

    @Override
    public Name declares() {
        return name;
    }

    @Override
    public void expand(Site site) {
        IntentBinding intent;
        try {
            if (!(value instanceof Expr.Call)) {
                throw needsCall(name, value.span());
            }
            DeferredCall call = DeferredCall.check(site, value, false);
            intent = site.inSession() && site.atTopLevel()
                    ? IntentBinding.OnHeap.start(site, call, span)
                    : IntentBinding.OnStack.start(site, call, span);
        } catch (CompileError error) {
            site.abandon(name);
            throw error;
        }
        site.bind(name, intent);
        if (intent instanceof IntentBinding.OnStack local) {
            site.afterBlock(() -> {
                if (!local.hasConsumer()) {
                    throw new CompileError(
                            name.span(),
                            "intent is never awaited in this scope: " + name.text(),
                            "await it or cancel it, or use spawn");
                }
            });
        }
    }
}
