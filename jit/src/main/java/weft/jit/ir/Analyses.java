package weft.jit.ir;

import org.jspecify.annotations.Nullable;

/**
 * What has been worked out about one function's graph. Each result is computed when it is first asked for, and kept
 * until a block or an edge changes.
 *
 * <p>No pass says what it preserves: {@link Block} and {@link Function} call {@link #invalidate} on every such change.
 * Asking again before the function is tidy throws, and so does any question to a result from before the change. The
 * verifier compares whatever is kept here with a fresh result.
 */
final class Analyses {
    private final Function function;

    /** Whether the blocks are all reachable and in reverse postorder. */
    boolean ordered;

    /** Whether, besides, each block's id is its index. */
    boolean numbered;

    private @Nullable Dominators dominators;
    private @Nullable Loops loops;

    Analyses(Function function) {
        this.function = function;
    }

    void invalidate() {
        ordered = false;
        numbered = false;
        dominators = null;
        loops = null;
    }

    Dominators dominators() {
        if (dominators == null) {
            requireNumbered();
            dominators = new Dominators(function);
        }
        return dominators;
    }

    Loops loops() {
        if (loops == null) {
            requireNumbered();
            loops = new Loops(function);
        }
        return loops;
    }

    private void requireNumbered() {
        if (!numbered) {
            throw new IllegalStateException("the graph of " + function.symbol() + " has changed since it was tidied");
        }
    }

    /** Throws unless {@code result} is one of those that are kept. */
    void requireCurrent(Object result) {
        if (result != dominators && result != loops) {
            throw new IllegalStateException("an analysis of " + function.symbol() + " has outlived its graph");
        }
    }

    /** Names the first kept result that differs from a fresh one, if any does. */
    @Nullable
    String findStale() {
        if (!function.reversePostorder().equals(function.blocks())) {
            return "block order";
        }
        if (dominators != null && !dominators.isSameAs(new Dominators(function))) {
            return "dominator tree";
        }
        return loops != null && !loops.isSameAs(new Loops(function)) ? "set of loops" : null;
    }
}
