package weft.jit.check;

import java.util.List;
import weft.jit.abi.RuntimeFunction;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;

/**
 * Keeps the optimiser from removing what a {@linkplain Echo#BENCHMARK benchmark} is there to measure. It leaves any other
 * code as it is, the functions that a benchmark calls included.
 */
final class Benchmarks {
    private Benchmarks() {}

    /** The term of an expression statement, whose value has to be computed though nothing uses it. */
    static Term dropped(Context cx, Term value) {
        return cx.echo == Echo.BENCHMARK && value.type() != Primitive.VOID && value.type() != Primitive.NULL
                ? Calls.library(cx, RuntimeFunction.KEEP_VALUE, value.span(), value)
                : value;
    }

    /** So has the last value of a variable. A loop's own variable thus keeps work from being hoisted out of the loop. */
    static void declared(Context cx, Name name, Local local) {
        if (cx.echo == Echo.BENCHMARK && !name.library() && !name.text().contains("$")) {
            cx.afterBlock(() -> cx.add(new Step.Evaluate(dropped(cx, local.read(name.span())))));
        }
    }

    /** A call is not worked out at compile time for having constant numbers as its arguments. */
    static void hideConstants(Context cx, Routine callee, List<Term> arguments) {
        if (cx.echo == Echo.BENCHMARK && !callee.is(Routine.Trait.INTRINSIC)) {
            arguments.replaceAll(argument -> argument instanceof Term.Constant && Conversions.isNumber(argument.type())
                    ? hidden(cx, argument)
                    : argument);
        }
    }

    private static Term hidden(Context cx, Term constant) {
        Span span = constant.span();
        Symbol.Function hide = cx.world.function(RuntimeFunction.HIDE_VALUE);
        return new Term.Call(Calls.routine(cx, hide, List.of(constant.type()), span), List.of(constant), span);
    }
}
