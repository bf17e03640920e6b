package weft.jit.check.function;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import weft.jit.tree.Step;

/** Where control is in one function: what is known on every path to here, and where a jump may go. */
public final class ControlFlow {
    /** A loop that {@code break} and {@code continue} can name. */
    public static final class Loop {
        private final Step.Label label = new Step.Label();
        private Flow atBreak = Flow.DEAD;

        public Step.Label label() {
            return label;
        }

        /** What is known at every {@code break} out of it. */
        public Flow atBreak() {
            return atBreak;
        }
    }

    /** The bit of a {@link Flow} that stands for each fact. */
    private final Map<Object, Integer> bits = new HashMap<>();

    private Flow current = Flow.START;
    private List<Loop> loops = new ArrayList<>();
    private boolean inCleanUp;

    public Flow current() {
        return current;
    }

    public void restore(Flow flow) {
        current = flow;
    }

    /** Another path meets this one here. */
    public void merge(Flow other) {
        current = current.join(other);
    }

    public void markUnreachable() {
        current = Flow.DEAD;
    }

    public void establish(Object fact) {
        current = current.with(bitOf(fact));
    }

    public boolean holds(Object fact) {
        return current.holds(bitOf(fact));
    }

    private int bitOf(Object fact) {
        return bits.computeIfAbsent(fact, _ -> bits.size());
    }

    public void enterLoop(Loop loop) {
        loops.add(loop);
    }

    public void leaveLoop() {
        loops.removeLast();
    }

    public int loopDepth() {
        return loops.size();
    }

    /** Ends this path with a {@code break} or a {@code continue}, and returns the label of its loop. */
    public Step.Label jump(int levels, boolean leaves) {
        Loop loop = loops.get(loops.size() - levels);
        if (leaves) {
            loop.atBreak = loop.atBreak.join(current);
        }
        markUnreachable();
        return loop.label;
    }

    public boolean inCleanUp() {
        return inCleanUp;
    }

    /** Checks code that runs later, when its block is left. It cannot jump out, and changes nothing that is known here. */
    public Step.Block cleanUp(Supplier<Step.Block> content) {
        Flow before = current;
        List<Loop> outerLoops = loops;
        boolean wasInCleanUp = inCleanUp;
        loops = new ArrayList<>();
        inCleanUp = true;
        try {
            return content.get();
        } finally {
            current = before;
            loops = outerLoops;
            inCleanUp = wasInCleanUp;
        }
    }
}
