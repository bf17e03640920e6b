package weft.stdlib.concurrency;

import static weft.stdlib.concurrency.TaskRuntime.Function.THREAD_CELL;

import java.util.Map;
import java.util.function.Supplier;
import weft.jit.hooks.Binding;
import weft.jit.hooks.Resolved;
import weft.jit.hooks.Site;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** A {@code @thread_local} global. The address of a hidden global is its key in each thread's table of cells. */
record ThreadLocalBinding(Expr key, Supplier<Term> start) implements Binding {
    static void declare(Site site, Stmt.Variable variable) {
        Span span = variable.span();
        if (!site.atTopLevel()) {
            throw new CompileError(span, "only a top-level variable can be @thread_local");
        }
        Expr value = variable.value();
        Term initial = null;
        if (variable.type() != null && variable.length() == null) {
            Type type = site.resolve(variable.type());
            initial = value == null ? new Term.Constant(0, type, span) : site.convert(value, type);
        } else if (variable.type() == null && value != null) {
            initial = site.check(value);
        }
        if (initial == null || !initial.isConstant() || initial.type() == Primitive.NULL) {
            throw new CompileError(value == null ? span : value.span(), "a @thread_local must start as a constant");
        }
        Expr key = site.newGlobal(Primitive.I64);
        site.bindWithConstant(
                variable.name(),
                value == null ? new Typed(initial) : value,
                initial.type(),
                start -> new ThreadLocalBinding(key, start));
    }

    @Override
    public Expr use(Site site, Name name) {
        Term initial = start.get();
        return site.expression(
                THREAD_CELL + "<$T>(&$key, $initial).value",
                Map.of("T", new Resolved(initial.type(), name.span()), "key", key, "initial", new Typed(initial)));
    }

    @Override
    public String describe(String name) {
        return "@thread_local " + start.get().type() + " " + name;
    }
}
