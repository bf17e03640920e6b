package weft.jit.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;

/** A typed statement. Its temporaries are released when it ends; a condition's, once it has been tested. */
public sealed interface Step {
    /** Whether this is instruction words and nothing else. An empty block is. */
    default boolean isOnlyWords() {
        if (this instanceof Block block) {
            for (Step inner : block.steps()) {
                if (!inner.isOnlyWords()) {
                    return false;
                }
            }
            return true;
        }
        return this instanceof Evaluate(Term.Word _);
    }

    /** A scope. Its locals and clean-ups unwind as one stack on every way out. */
    record Block(List<Step> steps) implements Step {}

    /** Adds a variable to the innermost block. */
    record Declare(Local local, Term value, Span span) implements Step {}

    /** Evaluates the place's operands, then the value; stores; then releases what was there. */
    record Assign(Place place, Term value, Span span) implements Step {}

    /** An assignment whose value reads {@code current}, which holds what the place held once it was evaluated. */
    record Update(Place place, Local current, Term value, Span span) implements Step {}

    record Evaluate(Term value) implements Step {}

    record If(Term condition, Block then, Block otherwise) implements Step {}

    /** What {@code break} and {@code continue} name. Equal only to itself. */
    final class Label {}

    /**
     * While the condition holds: the body, then the step, which is also where {@code continue} goes.
     *
     * @param perIteration variables that are declared before the loop, but are new in each iteration. One that closures
     *     capture is copied before the step.
     */
    record Loop(Label label, Term condition, Block body, Block step, List<Local> perIteration, Span span)
            implements Step {}

    /** {@code for (counter in from..to)} over {@code i64} or {@code u64}. The body never assigns the counter. */
    record CountedLoop(Label label, Local counter, Term from, Term to, Block body, Span span) implements Step {}

    record Break(Label label, Span span) implements Step {}

    record Continue(Label label, Span span) implements Step {}

    record Return(@Nullable Term value, Span span) implements Step {}

    /**
     * Adds a clean-up to the innermost block. Neither part jumps out of itself. Only {@code onExit} can be interrupted,
     * and only if so marked. If {@code onUnwind} itself unwinds, that is reported and the first unwinding goes on.
     */
    record CleanUp(Block onExit, Block onUnwind, boolean interruptible, Span span) implements Step {}

    /** Any unwinding out of the body runs the handler, with the unwinding still on the runtime's stack of them. */
    record Try(Block body, Block handler, Span span) implements Step {}
}
