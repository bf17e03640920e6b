package weft.jit.check.statement;

import weft.jit.abi.RuntimeFunction;
import weft.jit.check.api.Echo;
import weft.jit.check.call.Invocations;
import weft.jit.check.function.FunctionContext;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;

/**
 * Keeps the optimiser from removing what a {@linkplain Echo#BENCHMARK benchmark} is there to measure. It leaves any other
 * code as it is, the functions that a benchmark calls included.
 */
public final class Benchmarks {

    private final Invocations invocations;

    public Benchmarks(Invocations invocations) {
        this.invocations = invocations;
    }

    /** The term of an expression statement, whose value has to be computed though nothing uses it. */
    Term dropped(FunctionContext cx, Term value) {
        return cx.echo() == Echo.BENCHMARK && value.type() != Primitive.VOID && value.type() != Primitive.NULL
                ? invocations.library(cx, RuntimeFunction.KEEP_VALUE, value.span(), value)
                : value;
    }

    /**
     * Keeps the last value of a variable too. That stops the work in a loop from being hoisted out, since its counter
     * is kept.
     */
    void declared(FunctionContext cx, Name name, Local local) {
        if (cx.echo() == Echo.BENCHMARK && name.isWrittenByProgram()) {
            cx.blocks().afterBlock(() -> cx.add(new Step.Evaluate(dropped(cx, local.read(name.span())))));
        }
    }
}
