package weft.jit.opt.analysis;

import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Function;
import weft.jit.ir.Function.Flag;

/**
 * What callers may assume about a function.
 *
 * @param unwinds whether a call of it can end by unwinding
 * @param size an estimate of its instructions, in which cold ones count for little
 * @param allocatesResult whether it may answer an object that it has just made, which inlining could remove
 * @param neverNull whether its result is never zero
 * @param body its optimised code, which must not be changed; null if it is never inlined
 */
public record Summary(
        Set<Flag> flags,
        boolean unwinds,
        int size,
        boolean allocatesResult,
        boolean neverNull,
        @Nullable Supplier<Function> body) {
    public static final Summary UNKNOWN = new Summary(Set.of(), true, 0, false, false, null);

    /** What holds of a function whatever its body is. */
    public static Summary declaredBy(Function function) {
        return function.has(Flag.PATCHABLE) ? UNKNOWN : new Summary(function.flags(), true, 0, false, false, null);
    }

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }
}
