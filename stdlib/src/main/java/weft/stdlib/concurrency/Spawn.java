package weft.stdlib.concurrency;

import java.util.Map;
import weft.jit.hooks.CustomStatement;
import weft.jit.hooks.Site;
import weft.jit.hooks.Typed;
import weft.jit.source.Span;
import weft.jit.syntax.Expr;
import weft.jit.syntax.Name;
import weft.jit.syntax.Node;
import weft.jit.syntax.Reader;
import weft.jit.syntax.Stmt;

/** {@code spawn f(a);} and {@code spawn { ... }}. */
record Spawn(Node work, Span span) implements CustomStatement {
    static Stmt parse(Reader reader, Name word) {
        if (reader.at("{")) {
            return new Spawn(reader.block(), reader.from(word.span()));
        }
        Expr call = reader.expression();
        reader.endOfStatement();
        return new Spawn(call, reader.from(word.span()));
    }

    @Override
    public void expand(Site site) {
        if (work instanceof Stmt.Block block) {
            String name = site.functionName() == null ? "spawn block" : "spawn block in " + site.functionName();
            site.expand(
                    "rt.launch_block($name, $body);",
                    Map.of("name", new Expr.Text(name, span), "body", new Typed(site.copyingClosure(block))));
            return;
        }
        site.add(DeferredCall.check(site, (Expr) work, true)
                .submit(
                        site,
                        Map.of("record", new Name("task", span, true)),
                        "rt.Task $record = rt.new_task();",
                        "rt.launch($record, $thunk, $counted);",
                        false));
    }
}
