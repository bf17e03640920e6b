package weft.jit.check.function;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import weft.jit.check.error.Problems;
import weft.jit.source.Span;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Type;

/** The returns in a closure that wait for its result type: those of {@code try}, and of such as {@code None}. */
public final class PendingReturns {
    private final List<Consumer<Type>> waiting = new ArrayList<>(0);
    private final PartialResult result = new PartialResult();

    /** A block that is empty until {@link #complete}, and then returns what {@code value} makes for the result type. */
    public Step.Block add(Function<Type, Term> value, Span span) {
        List<Step> steps = new ArrayList<>();
        waiting.add(type -> steps.add(new Step.Return(value.apply(type), span)));
        return new Step.Block(steps);
    }

    /** What those returns say of the result type, if it is a {@code Result}. */
    public PartialResult result() {
        return result;
    }

    public void complete(Type type, Problems problems) {
        for (Consumer<Type> completion : waiting) {
            problems.attempt(() -> completion.accept(type));
        }
    }
}
