package weft.jit.check;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.FunctionType;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * Lets a parameter's default value see every global, as the function's body does. A default is checked as part of each
 * call, but a global has no type until its declaration has been checked. So where top-level code calls before that, the
 * default becomes a routine of its own, which is checked after the top level.
 */
final class Defaults {
    private record Variable(Namespace namespace, String name) {}

    private final World world;

    /** The globals that the present file or input declares. */
    private final Set<Variable> globals = new HashSet<>();

    /** How often one of those has been looked for before its declaration. */
    private int earlyLookups;

    Defaults(World world) {
        this.world = world;
    }

    void beginInput(Declarations.Unit unit) {
        globals.clear();
        for (Declarations.Placed placed : unit.statements()) {
            if (placed.statement() instanceof Stmt.Variable variable) {
                globals.add(
                        new Variable(placed.scope().namespace, variable.name().text()));
            }
        }
    }

    /** Notes a name that a namespace does not have. The lookup may go on to find what a later global will shadow. */
    void missed(Namespace namespace, Name name) {
        if (globals.contains(new Variable(namespace, name.text()))) {
            earlyLookups++;
        }
    }

    /** Whether this call is too early to check a default value. One that is simply wrong fails again in its routine. */
    boolean mustWait(Context caller, Routine callee, Expr written, Type type) {
        if (!caller.outermost().entry || callee.is(Routine.Trait.LIBRARY)) {
            return false;
        }
        int before = earlyLookups;
        return checkAlone(callee, written, type).failures() > 0 || earlyLookups > before;
    }

    /** A call of a new routine that computes a default value. */
    Term call(Context caller, Routine callee, Expr written, Type type, Span span) {
        Scope scope = world.routines.origin(callee).scope();
        String symbol = world.newSymbol(scope.namespace, callee.name());
        FunctionType signature = new FunctionType(List.of(), type);
        Set<Routine.Trait> traits = world.routines.traits(List.of(), scope);
        Routine routine = new Routine(symbol, callee.name(), signature, List.of(), traits, List.of(), written.span());
        Consumer<Context> fill = cx -> cx.add(new Step.Return(value(cx, written, type), written.span()));
        world.routines.register(routine, new Routines.Origin(null, scope, false, fill));
        return new Term.Call(caller.use(routine, span), List.of(), span);
    }

    /** The errors of a default value, apart from any call. */
    Problems checkAlone(Routine callee, Expr written, Type type) {
        Scope scope = world.redefinitions.noting(world.routines.origin(callee).scope(), null);
        Context cx = new Context(world, scope, callee.symbol() + ".default");
        cx.problems.attempt(() -> value(cx, written, type));
        return cx.problems;
    }

    /** A default value, in a context that is made for it. */
    static Term value(Context cx, Expr written, Type type) {
        cx.defaultDepth = 1;
        return Expressions.as(cx, written, type);
    }
}
