package weft.stdlib.concurrency;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.hooks.CustomStatement;
import weft.jit.hooks.Site;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.parser.Reader;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;

/** {@code await x;}, {@code await r = x;}, and both with a call in place of {@code x}. */
record Await(@Nullable Name result, Expr subject, Span span) implements CustomStatement {
    static Stmt parse(Reader reader, Name word) {
        Name result = null;
        if (reader.atName() && reader.at(1, "=")) {
            result = reader.name();
            reader.expect("=");
        }
        Expr subject = reader.expression();
        reader.endOfStatement();
        return new Await(result, subject, reader.from(word.span()));
    }

    /** Whether this is one of the calls that only an await expands to. */
    static boolean isWait(Term.Call call) {
        return call.calls(TaskRuntime.Function.TAKE_BACK) || call.calls(TaskRuntime.Function.AWAIT_LASTING);
    }

    static CompileError underLock(Span at) {
        return new CompileError(at, "await while holding a lock: release it first");
    }

    @Override
    public @Nullable Name declares() {
        return result;
    }

    @Override
    public void expand(Site site) {
        try {
            if (site.isIn(Lock.class)) {
                throw underLock(span);
            }
            IntentBinding intent = subject instanceof Expr.Identifier(Name name)
                    ? IntentBinding.consume(site, name)
                    : IntentBinding.OnStack.start(site, DeferredCall.check(site, subject, result == null), span);
            if (result == null) {
                intent.drop(site, span);
                return;
            }
            if (intent.result() == Primitive.VOID) {
                Expr named = subject instanceof Expr.Call call ? call.callee() : subject;
                throw new CompileError(
                        span,
                        "this intent has no value to bind: use \"await x;\": "
                                + named.span().text());
            }
            site.add(new Stmt.Variable(List.of(), null, result, null, intent.take(site, span), "", span));
        } catch (CompileError error) {
            if (result != null) {
                site.abandon(result);
            }
            throw error;
        }
    }
}
