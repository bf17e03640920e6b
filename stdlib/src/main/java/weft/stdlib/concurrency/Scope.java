package weft.stdlib.concurrency;

import static weft.jit.abi.Intrinsic.ON_STACK;
import static weft.stdlib.concurrency.TaskRuntime.RawClass.SCOPE;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.jit.hooks.CustomStatement;
import weft.jit.hooks.Site;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Node;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.parser.Reader;

/** {@code scope { ... }}. */
record Scope(Stmt.Block body, Span span) implements CustomStatement {
    /** Waits for the scope's tasks on every way out of the block but unwinding, which the handler around it sees to. */
    private record Join(Span span) implements CustomStatement {
        @Override
        public void expand(Site site) {
            site.onLeaving(site.statements("group.join();", Map.of()).getFirst(), new Stmt.Block(List.of(), span));
        }
    }

    /** The part whose tasks are waited for, and so may borrow the variables from before it. */
    private record Region(Stmt.Block body, Span span) implements CustomStatement {
        @Override
        public void expand(Site site) {
            site.addInRegion(Scope.class, body);
        }
    }

    static Stmt parse(Reader reader, Name word) {
        return new Scope(reader.block(), reader.from(word.span()));
    }

    @Override
    public void expand(Site site) {
        enclose(site, "group.open();", "group.fail();", body, Map.of(), span);
    }

    /** Runs {@code body} in a scope called {@code group}. */
    static void enclose(Site site, String open, String onUnwind, Stmt.Block body, Map<String, Node> given, Span span) {
        Map<String, Node> holes = new HashMap<>(given);
        holes.put("body", new Region(body, span));
        holes.put("join", new Join(span));
        site.expand(
                "{ " + SCOPE + " group = " + ON_STACK + "<" + SCOPE + ">(); " + open
                        + " try { $join $body } catch (...) { " + onUnwind + " } }",
                holes);
    }
}
