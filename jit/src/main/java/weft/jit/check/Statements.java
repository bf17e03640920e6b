package weft.jit.check;

import java.util.ArrayList;
import java.util.List;
import weft.jit.abi.RuntimeFunction;
import weft.jit.hooks.CustomStatement;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;

/** Checks a statement and adds its steps to the current block. An error in one does not stop the next. */
final class Statements {
    private Statements() {}

    static void all(Context cx, List<Stmt> statements) {
        for (Stmt statement : statements) {
            one(cx, statement);
        }
    }

    static void one(Context cx, Stmt statement) {
        try {
            cx.world.teachings.probeStatement(cx, statement.span());
            check(cx, statement);
        } catch (CompileError error) {
            cx.problems.add(error);
        }
    }

    /** A statement as a scope of its own. */
    static Step.Block block(Context cx, Stmt statement) {
        return cx.block(() -> all(cx, statement instanceof Stmt.Block block ? block.statements() : List.of(statement)));
    }

    static void check(Context cx, Stmt statement) {
        switch (statement) {
            case Stmt.Block block -> cx.add(block(cx, block));
            case Stmt.Variable variable -> Variables.declare(cx, variable);
            case Stmt.Assign assign -> Places.assign(cx, assign);
            case Stmt.Expression expression ->
                cx.add(new Step.Evaluate(Benchmarks.dropped(cx, Expressions.dropped(cx, expression.value()))));
            case Stmt.If branch -> branch(cx, branch);
            case Stmt.While loop -> Loops.conditional(cx, loop.condition(), null, loop.body(), List.of(), loop.span());
            case Stmt.For loop -> Loops.stepped(cx, loop);
            case Stmt.ForRange loop -> Loops.range(cx, loop);
            case Stmt.ForEach loop -> Loops.each(cx, loop);
            case Stmt.Break jump -> Loops.jump(cx, true, jump.levels(), jump.span());
            case Stmt.Continue jump -> Loops.jump(cx, false, jump.levels(), jump.span());
            case Stmt.Return exit -> exit(cx, exit);
            case Stmt.Match match -> Matches.check(cx, match);
            case Stmt.Try attempt -> attempt(cx, attempt);
            case Stmt.Using using -> cx.scope = Declarations.using(cx.scope, using);
            case Stmt.Label label -> Builtins.label(cx, label);
            case Decl.Const decl -> {
                Symbol.Constant constant = Declarations.constant(cx.world, cx.scope, decl, null);
                cx.scope.declare(decl.name(), constant);
                constant.value().get();
            }
            case Decl.Opcode opcode -> cx.scope.declare(opcode.name(), new Symbol.Opcode(opcode, cx.scope));
            case Decl decl ->
                throw new CompileError(
                        decl.span(),
                        "this can be declared only at the top level or in a namespace",
                        decl instanceof Decl.Function ? "inside a function, put a closure in a variable" : null);
            case Stmt.Extension custom -> ((CustomStatement) custom).expand(new HookSite(cx, custom.span()));
        }
    }

    /** A condition, or a stand-in for one with an error, so that what it guards is still checked. */
    static Term condition(Context cx, Expr condition) {
        try {
            return Expressions.condition(cx, condition);
        } catch (CompileError error) {
            cx.problems.add(error);
            return Local.temporary(Primitive.BOOL, condition.span()).read(condition.span());
        }
    }

    private static void branch(Context cx, Stmt.If branch) {
        Term condition = condition(cx, branch.condition());
        Stmt otherwise = branch.otherwise() == null ? new Stmt.Block(List.of(), branch.span()) : branch.otherwise();
        if (condition instanceof Term.Constant constant
                && branch.span().source().library()) {
            cx.add(block(cx, constant.bits() != 0 ? branch.then() : otherwise));
            return;
        }
        Flow before = cx.flow;
        Step.Block then = block(cx, branch.then());
        Flow afterThen = cx.flow;
        cx.flow = before;
        cx.add(new Step.If(condition, then, block(cx, otherwise)));
        cx.flow = cx.flow.join(afterThen);
    }

    private static void exit(Context cx, Stmt.Return exit) {
        Span span = exit.span();
        if (cx.entry || cx.inCleanUp) {
            throw cx.inCleanUp
                    ? new CompileError(span, "a deferred statement cannot return")
                    : new CompileError(span, "return outside a function", "exit(status) ends the program");
        }
        Term value = exit.value() == null ? null : Expressions.check(cx, exit.value(), cx.result);
        if (cx.result == null) {
            cx.result = value == null ? Primitive.VOID : Variables.inferred(value, span);
        }
        if (value != null
                && value.type() == Primitive.VOID
                && (cx.result == Primitive.VOID || Expressions.neverReturns(value))) {
            cx.add(new Step.Evaluate(value));
            cx.add(new Step.Return(cx.result == Primitive.VOID ? null : new Term.Constant(0, cx.result, span), span));
        } else if (value == null && cx.result != Primitive.VOID) {
            throw new CompileError(span, "this function must answer " + cx.result);
        } else if (value != null && cx.result == Primitive.VOID) {
            throw new CompileError(
                    value.span(),
                    "this function answers nothing, but returns " + value.type(),
                    "declare its result: -> " + value.type());
        } else {
            cx.add(new Step.Return(value == null ? null : Conversions.convert(cx, value, cx.result), span));
        }
        cx.flow = Flow.DEAD;
    }

    private static void attempt(Context cx, Stmt.Try attempt) {
        Flow before = cx.flow;
        Step.Block body = block(cx, attempt.body());
        Flow afterBody = cx.flow;
        cx.flow = before;
        Step.Block handler = cx.block(() -> {
            if (attempt.name() != null) {
                cx.declare(
                        attempt.name(),
                        Calls.library(
                                cx, RuntimeFunction.CATCH_PANIC, attempt.name().span()));
            }
            all(cx, attempt.handler().statements());
        });
        cx.add(new Step.Try(body, handler, attempt.span()));
        cx.flow = cx.flow.join(afterBody);
    }

    /** Checks a statement that runs later, when its block is left. */
    static Step.Block cleanUp(Context cx, Stmt statement) {
        Flow flow = cx.flow;
        List<Context.Target> loops = cx.loops;
        boolean wasInCleanUp = cx.inCleanUp;
        cx.loops = new ArrayList<>();
        cx.inCleanUp = true;
        try {
            return block(cx, statement);
        } finally {
            cx.flow = flow;
            cx.loops = loops;
            cx.inCleanUp = wasInCleanUp;
        }
    }
}
