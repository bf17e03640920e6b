package weft.jit.check.call;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import weft.jit.check.dependency.Recorder;
import weft.jit.check.error.Problems;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.routine.BodySource;
import weft.jit.check.routine.Origin;
import weft.jit.check.routine.Routines;
import weft.jit.check.scope.ForwardReferences;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.scope.SymbolGenerator;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.tree.Term;
import weft.jit.types.FunctionType;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * Lets a parameter's default value see every global, as the function's body does. A default is checked as part of each
 * call, but a global has no type until its declaration has been checked. So where top-level code calls before that, the
 * default becomes a routine of its own, which is checked after the top level.
 */
public final class Defaults {

    private final ForwardReferences forwardReferences;
    private final SymbolGenerator symbolGenerator;
    private final Routines routines;
    private final ExpressionChecker expressions;
    private final Recorder recorder;
    private final CallTargets callTargets;

    public Defaults(
            ForwardReferences forwardReferences,
            SymbolGenerator symbolGenerator,
            Routines routines,
            ExpressionChecker expressions,
            Recorder recorder,
            CallTargets callTargets) {
        this.forwardReferences = forwardReferences;
        this.symbolGenerator = symbolGenerator;
        this.routines = routines;
        this.expressions = expressions;
        this.recorder = recorder;
        this.callTargets = callTargets;
    }

    /**
     * Whether this call comes too early to check a default value. A value that is simply wrong counts too, and its
     * error is reported when its routine is checked.
     */
    boolean mustWait(FunctionContext caller, Routine callee, Expr written, Type type) {
        if (!caller.outermost().isEntry() || callee.is(Routine.Trait.LIBRARY)) {
            return false;
        }
        int before = forwardReferences.count();
        return checkAlone(callee, written, type).failures() > 0 || forwardReferences.count() > before;
    }

    /** A call of a new routine that computes a default value. */
    Term call(FunctionContext caller, Routine callee, int index, Type type, Span span) {
        Symbol.Function function = Objects.requireNonNull(routines.declared(callee));
        Expr written = function.defaultValue(index);
        Scope scope = routines.origin(callee).scope();
        String symbol = symbolGenerator.newSymbol(scope.namespace, callee.name());
        FunctionType signature = new FunctionType(List.of(), type);
        Set<Routine.Trait> traits = Routines.traits(List.of(), scope);
        Routine routine = new Routine(symbol, callee.name(), signature, List.of(), traits, List.of(), written.span());
        BodySource source = new BodySource.DefaultValue(function, index, written.span());
        routines.register(routine, new Origin(source, scope, false));
        return new Term.Call(callTargets.use(caller, routine, span), List.of(), span);
    }

    /** The errors of a default value, apart from any call. */
    public Problems checkAlone(Routine callee, Expr written, Type type) {
        Scope scope = recorder.recording(routines.origin(callee).scope(), null);
        FunctionContext cx = FunctionContext.ofExpression(scope, callee.symbol() + ".default");
        cx.problems().attempt(() -> value(cx, written, type));
        return cx.problems();
    }

    /** A default value, in a context that is made for it. */
    public Term value(FunctionContext cx, Expr written, Type type) {
        return cx.inDefaultValue(cx.scope(), () -> expressions.as(cx, written, type));
    }
}
