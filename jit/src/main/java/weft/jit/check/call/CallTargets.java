package weft.jit.check.call;

import java.util.List;
import weft.jit.check.dependency.Revisions;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.routine.Routines;
import weft.jit.check.routine.Use;
import weft.jit.check.scope.Symbol;
import weft.jit.source.Span;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Chooses the routine that a call goes to, and notes that the caller needs it. */
public final class CallTargets {

    private final Routines routines;
    private final Revisions revisions;

    public CallTargets(Routines routines, Revisions revisions) {
        this.routines = routines;
        this.revisions = revisions;
    }

    /** Returns the version of the routine that is to be called. */
    public Routine use(FunctionContext cx, Routine routine, Span span) {
        Routine callee = revisions.called(cx.scope(), routine);
        cx.uses().add(new Use(callee, span));
        return callee;
    }

    /** The routine that a call of a free function or a static method goes to. */
    public Routine routine(FunctionContext cx, Symbol.Function function, List<Type> typeArguments, Span span) {
        return use(cx, routines.instance(function, typeArguments, span), span);
    }
}
