package weft.stdlib.concurrency;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.hooks.CustomStatement;
import weft.jit.hooks.Site;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.parser.Reader;

/** {@code within (time) { ... } else { ... }}. */
record Within(Expr time, Stmt.Block body, @Nullable Stmt otherwise, Span span) implements CustomStatement {
    static Stmt parse(Reader reader, Name word) {
        Expr time = reader.parenthesised();
        Stmt.Block body = reader.block();
        return new Within(time, body, reader.accept("else") ? reader.statement() : null, reader.from(word.span()));
    }

    @Override
    public void expand(Site site) {
        Stmt late = otherwise == null
                ? site.statements("panic(\"timed out\");", Map.of()).getFirst()
                : otherwise;
        Scope.enclose(
                site,
                "group.open_within($time);",
                "group.expire(); $late",
                body,
                Map.of("time", time, "late", late),
                span);
    }
}
