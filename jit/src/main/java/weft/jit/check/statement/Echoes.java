package weft.jit.check.statement;

import weft.jit.abi.RuntimeFunction;
import weft.jit.check.call.Invocations;
import weft.jit.check.expression.Printing;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.scope.Namespaces;
import weft.jit.check.scope.Symbol;
import weft.jit.hooks.Typed;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Global;
import weft.jit.types.Primitive;

/** Adds the steps by which an input of a session shows a value or a variable. */
public final class Echoes {

    private final Namespaces namespaces;
    private final ExpressionChecker expressions;
    private final Invocations invocations;
    private final Printing printing;
    private final Globals globals;

    public Echoes(
            Namespaces namespaces,
            ExpressionChecker expressions,
            Invocations invocations,
            Printing printing,
            Globals globals) {
        this.namespaces = namespaces;
        this.expressions = expressions;
        this.invocations = invocations;
        this.printing = printing;
        this.globals = globals;
    }

    /** Shows an expression's value and keeps it as {@code _}. */
    public void show(FunctionContext cx, Expr expression) {
        Span span = expression.span();
        Term value = expressions.check(cx, expression, null);
        if (value.type() == Primitive.VOID) {
            cx.add(new Step.Evaluate(value));
            return;
        }
        Term printable = printing.printable(cx, new Typed(value));
        cx.add(cx.blocks().nested(() -> {
            Term held = cx.hold(printable);
            unmetered(cx, span, () -> report(cx, "", keepAsLast(cx, held, span), span));
        }));
    }

    private Global keepAsLast(FunctionContext cx, Term value, Span span) {
        Symbol previous = namespaces.program().members.get("_");
        Global last = globals.define(cx, new Name("_", span, false), value);
        if (previous instanceof Symbol.GlobalVariable(Global old, Span _)
                && old != last
                && old.type().holdsReferences()) {
            cx.add(new Step.Assign(new Place.OfGlobal(old), new Term.Constant(0, old.type(), span), span));
        }
        return last;
    }

    void echo(FunctionContext cx, String name, Global global, Span span) {
        unmetered(cx, span, () -> report(cx, name, global, span));
    }

    /** The steps that the shell adds to an input are no part of what the input costs. */
    private void unmetered(FunctionContext cx, Span span, Runnable steps) {
        cx.add(new Step.Evaluate(invocations.library(cx, RuntimeFunction.PAUSE_METER, span)));
        steps.run();
        cx.add(new Step.Evaluate(invocations.library(cx, RuntimeFunction.RESUME_METER, span)));
    }

    private void report(FunctionContext cx, String name, Global global, Span span) {
        Term value = new Term.Read(new Place.OfGlobal(global), span);
        Term type = new Term.Text(global.type().toString(), span);
        cx.add(new Step.Evaluate(
                invocations.library(cx, RuntimeFunction.ECHO, span, new Term.Text(name, span), type, value)));
    }
}
