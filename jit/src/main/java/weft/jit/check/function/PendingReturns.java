package weft.jit.check.function;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.jit.check.error.Problems;
import weft.jit.types.Type;

/** The returns that {@code try} makes in a closure whose result type is not known yet. */
public final class PendingReturns {
    private final List<Consumer<Type>> waiting = new ArrayList<>(0);
    private @Nullable Type firstTried;

    /** @param completion fills in the return, given the closure's result type */
    public void add(Type tried, Consumer<Type> completion) {
        firstTried = firstTried == null ? tried : firstTried;
        waiting.add(completion);
    }

    /** The type of the first operand of such a {@code try}, if there is one. */
    public @Nullable Type firstTried() {
        return firstTried;
    }

    public void complete(Type result, Problems problems) {
        for (Consumer<Type> completion : waiting) {
            problems.attempt(() -> completion.accept(result));
        }
    }
}
