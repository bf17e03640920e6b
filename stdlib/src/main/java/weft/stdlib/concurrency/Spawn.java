package weft.stdlib.concurrency;

import static weft.stdlib.concurrency.TaskRuntime.Function.ENTER_BLOCK;
import static weft.stdlib.concurrency.TaskRuntime.Function.LAUNCH;
import static weft.stdlib.concurrency.TaskRuntime.Function.LAUNCH_BLOCK;
import static weft.stdlib.concurrency.TaskRuntime.Function.NEW_TASK;
import static weft.stdlib.concurrency.TaskRuntime.Function.SHARE_COPY;
import static weft.stdlib.concurrency.TaskRuntime.Function.TASK_FOR_BLOCK;
import static weft.stdlib.concurrency.TaskRuntime.RawClass.TASK;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import weft.jit.hooks.CustomStatement;
import weft.jit.hooks.Site;
import weft.jit.hooks.Typed;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Node;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.parser.Reader;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;

/** {@code spawn f(a);} and {@code spawn { ... }}. */
record Spawn(Node work, Span span) implements CustomStatement {
    static Stmt parse(Reader reader, Name word) {
        if (reader.atBlock()) {
            // A hole's statement that is a call is spawned as it would be if it were written here.
            Node work =
                    switch (reader.statement()) {
                        case Stmt.Block block -> block;
                        case Stmt.Expression statement when statement.value() instanceof Expr.Call call -> call;
                        case Stmt other -> new Stmt.Block(List.of(other), other.span());
                    };
            return new Spawn(work, reader.from(word.span()));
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
                    "{ " + TASK + " task = null; { var block = $body; task = " + TASK_FOR_BLOCK + "($name, block); }"
                            + " " + LAUNCH_BLOCK + "(task); }",
                    Map.of("name", new Expr.Text(name, span), "body", new Typed(sharingClosure(site, block))));
            return;
        }
        site.add(DeferredCall.check(site, (Expr) work, true)
                .submit(
                        site,
                        Map.of("record", new Name("task", span, true)),
                        TASK + " $record = " + NEW_TASK + "();",
                        LAUNCH + "($record, $thunk, $counted);",
                        false));
    }

    /** What the block captures is shared. The closure itself only ever has one task, so its count stays plain. */
    private Term sharingClosure(Site site, Stmt.Block block) {
        List<Stmt> body = new ArrayList<>(site.statements(ENTER_BLOCK + "();", Map.of()));
        body.add(block);
        Term.Sequence copying = site.copyingClosure(new Stmt.Block(body, block.span()), Scope.class);
        List<Step> steps = new ArrayList<>(copying.steps());
        for (Local capture : ((Term.Closure) copying.value()).body().captures()) {
            if (capture.type().holdsReferences()) {
                Map<String, Node> holes = Map.of("captured", new Typed(capture.read(span)));
                steps.add(new Step.Evaluate(site.check(site.expression(SHARE_COPY + "($captured)", holes))));
            }
        }
        return new Term.Sequence(steps, copying.value(), copying.span());
    }
}
