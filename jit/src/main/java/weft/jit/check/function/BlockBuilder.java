package weft.jit.check.function;

import java.util.ArrayList;
import java.util.List;
import weft.jit.check.error.Problems;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;

/** The steps of the blocks that are open in one function. */
public final class BlockBuilder {
    private final Problems problems;
    private List<Step> steps = new ArrayList<>();
    private List<Runnable> afterBlock = new ArrayList<>();
    private int depth;

    BlockBuilder(Problems problems) {
        this.problems = problems;
    }

    void add(Step step) {
        steps.add(step);
    }

    Term hold(Term value) {
        return Local.hold(value, steps);
    }

    /** Runs a check once the whole of the current block is checked, unless it had errors. */
    public void afterBlock(Runnable check) {
        afterBlock.add(check);
    }

    /** The steps that {@code content} adds, as a block. It opens no scope. */
    public Step.Block nested(Runnable content) {
        List<Step> outerSteps = steps;
        List<Runnable> outerChecks = afterBlock;
        steps = new ArrayList<>();
        afterBlock = new ArrayList<>();
        depth++;
        try {
            int failures = problems.failures();
            content.run();
            if (problems.failures() == failures) {
                afterBlock.forEach(problems::attempt);
            }
            return new Step.Block(steps);
        } finally {
            depth--;
            steps = outerSteps;
            afterBlock = outerChecks;
        }
    }

    /** How many blocks are open. */
    int depth() {
        return depth;
    }

    /** The steps that were added outside any block. */
    Step.Block finish() {
        return steps.size() == 1 && steps.getFirst() instanceof Step.Block only ? only : new Step.Block(steps);
    }
}
