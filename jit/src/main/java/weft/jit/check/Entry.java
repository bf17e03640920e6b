package weft.jit.check;

import java.util.List;
import java.util.Set;
import weft.jit.abi.RuntimeFunction;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Body;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.FunctionType;
import weft.jit.types.Global;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;

/** Makes the function that runs a script's or an input's top-level statements, and then its {@code main}. */
final class Entry {
    private Entry() {}

    /** Errors are left in the context. */
    static Body check(Context cx, Declarations.Unit unit, Echo echo, Span span) {
        cx.entry = true;
        cx.echo = echo;
        cx.result = Primitive.I64;
        cx.problems.attempt(() -> cx.world.teachings.probeFunction(cx, span));
        cx.add(cx.blockInSameScope(() -> {
            for (Declarations.Placed placed : unit.statements()) {
                cx.scope = placed.scope().child();
                cx.world.redefinitions.beginStatement();
                if (placed.statement() instanceof Stmt.Expression expression
                        && expression.shown()
                        && echo != Echo.NONE) {
                    cx.problems.attempt(() -> show(cx, expression.value()));
                } else {
                    Statements.one(cx, placed.statement());
                }
                cx.world.redefinitions.rebindings.report(cx, placed.statement().span());
            }
        }));
        if (echo == Echo.NONE
                && cx.world.program.members.get("main") instanceof Symbol.Function main
                && unit.declared().contains(main)) {
            cx.problems.attempt(() -> callMain(cx, main));
        }
        return finish(cx, span);
    }

    /** An entry that only empties variables. */
    static Body releasing(Context cx, List<Global> orphans, Span span) {
        cx.entry = true;
        orphans.forEach(orphan -> cx.world.redefinitions.rebindings.release(cx, orphan, span));
        return finish(cx, span);
    }

    private static Body finish(Context cx, Span span) {
        cx.add(new Step.Return(Constants.of(0, span), span));
        FunctionType type = new FunctionType(List.of(), Primitive.I64);
        return cx.finish(
                new Routine(cx.symbol, cx.symbol, type, List.of(), Set.of(Routine.Trait.ENTRY), List.of(), span));
    }

    private static void callMain(Context cx, Symbol.Function main) {
        Span span = main.decl().name().span();
        if (!main.decl().parameters().isEmpty() || !main.decl().typeParameters().isEmpty()) {
            throw new CompileError(span, "main takes no parameters", "args() answers the command line's arguments");
        }
        Term call = new Term.Call(Calls.routine(cx, main, List.of(), span), List.of(), span);
        if (call.type() != Primitive.VOID && !Conversions.isWhole(call.type())) {
            throw new CompileError(span, "main must answer an integer or nothing, not " + call.type());
        }
        cx.add(
                call.type() == Primitive.VOID
                        ? new Step.Evaluate(call)
                        : new Step.Return(Conversions.change(call, Primitive.I64), span));
    }

    /** Shows an expression's value and keeps it as {@code _}. */
    private static void show(Context cx, Expr expression) {
        Span span = expression.span();
        Term value = Expressions.check(cx, expression, null);
        if (value.type() == Primitive.VOID) {
            cx.add(new Step.Evaluate(value));
            return;
        }
        Term printable = Printing.printable(cx, new Typed(value));
        cx.add(cx.blockInSameScope(() -> {
            Term held = cx.hold(printable);
            unmetered(cx, span, () -> report(cx, "", keepAsLast(cx, held, span), span));
        }));
    }

    private static Global keepAsLast(Context cx, Term value, Span span) {
        Symbol previous = cx.world.program.members.get("_");
        Global last = Variables.defineGlobal(cx, new Name("_", span, false), value);
        if (previous instanceof Symbol.GlobalVariable(Global old, Span _)
                && old != last
                && old.type().counted()) {
            cx.add(new Step.Assign(new Place.OfGlobal(old), new Term.Constant(0, old.type(), span), span));
        }
        return last;
    }

    static void echo(Context cx, String name, Global global, Span span) {
        unmetered(cx, span, () -> report(cx, name, global, span));
    }

    /** The steps that the shell adds to an input are no part of what the input costs. */
    private static void unmetered(Context cx, Span span, Runnable steps) {
        cx.add(new Step.Evaluate(Calls.library(cx, RuntimeFunction.PAUSE_METER, span)));
        steps.run();
        cx.add(new Step.Evaluate(Calls.library(cx, RuntimeFunction.RESUME_METER, span)));
    }

    private static void report(Context cx, String name, Global global, Span span) {
        Term value = new Term.Read(new Place.OfGlobal(global), span);
        Term type = new Term.Text(global.type().toString(), span);
        cx.add(new Step.Evaluate(
                Calls.library(cx, RuntimeFunction.ECHO, span, new Term.Text(name, span), type, value)));
    }
}
