package weft.stdlib.concurrency;

import static weft.stdlib.concurrency.TaskRuntime.Function.ENTER_LOCK;
import static weft.stdlib.concurrency.TaskRuntime.Function.LEAVE_LOCK;

import java.util.Map;
import weft.jit.hooks.CustomStatement;
import weft.jit.hooks.Site;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.parser.Reader;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.Primitive;

/** {@code lock (l) BODY}. The class itself names the region in which no await may be written. */
record Lock(Expr lock, Stmt body, Span span) implements CustomStatement {
    private record Held(Stmt body, Span span) implements CustomStatement {
        @Override
        public void expand(Site site) {
            site.addInRegion(Lock.class, body);
        }
    }

    static Stmt parse(Reader reader, Name word) {
        Expr lock = reader.parenthesised();
        return new Lock(lock, reader.statement(), reader.from(word.span()));
    }

    @Override
    public void expand(Site site) {
        Term held = site.check(lock);
        if (!(held.type() instanceof ClassType) && !Primitive.isInteger(held.type())) {
            throw new CompileError(lock.span(), "expected a lock, found " + held.type(), "new SleepLock() makes one");
        }
        site.expand(
                "{ var held = $lock; " + ENTER_LOCK + "(held); defer " + LEAVE_LOCK + "(held); $body }",
                Map.of("lock", new Typed(held), "body", new Held(body, span)));
    }
}
