package weft.jit.check.function;

import java.util.List;
import weft.jit.hooks.Site;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Step;

/** How a rule checks the statements inside its own, and hands a module its place. Steps go into the current block. */
public interface StatementChecker {
    /** Throws the statement's error. */
    void check(FunctionContext cx, Stmt statement);

    /** Leaves errors in the context, so that one statement's does not stop the next. */
    void all(FunctionContext cx, List<Stmt> statements);

    /** Checks a block that is a whole function, which errors call {@code name}. */
    void functionBody(FunctionContext cx, Stmt.Block block, String name);

    /** The checker as a module sees it at this place. */
    Site site(FunctionContext cx, Span span);

    /** A statement as a scope of its own. */
    default Step.Block block(FunctionContext cx, Stmt statement) {
        return cx.block(() -> all(cx, statement instanceof Stmt.Block block ? block.statements() : List.of(statement)));
    }
}
