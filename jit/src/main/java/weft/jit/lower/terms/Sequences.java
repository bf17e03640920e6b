package weft.jit.lower.terms;

import java.util.List;
import java.util.function.Consumer;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.storage.Locals;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;

/** Lowers the steps that stand inside a term. Their temporaries belong to the statement around that term. */
public final class Sequences {
    private final Locals locals;
    private final Evaluator terms;
    private final Consumer<Step.Block> blocks;
    private final Places places;

    public Sequences(Locals locals, Evaluator terms, Consumer<Step.Block> blocks, Places places) {
        this.locals = locals;
        this.terms = terms;
        this.blocks = blocks;
        this.places = places;
    }

    /** A sequence that answers one of its own variables, as {@code new} does, hands that variable's count on. */
    Operand lower(Term.Sequence sequence) {
        Local answered = Locals.namedBy(sequence.value());
        boolean declaredHere = false;
        for (Step step : sequence.steps()) {
            declaredHere |= step instanceof Step.Declare declare && declare.local() == answered;
            step(step);
        }
        Operand own = declaredHere && answered != null ? locals.end(answered) : null;
        return own != null ? own : terms.evaluate(sequence.value());
    }

    private void step(Step step) {
        switch (step) {
            case Step.Declare declare -> locals.declareTemporary(declare.local(), terms.evaluate(declare.value()));
            case Step.Assign assign -> places.assign(assign, true);
            case Step.Update update -> places.update(update, true);
            case Step.Evaluate evaluate -> terms.evaluate(evaluate.value());
            default -> blocks.accept(new Step.Block(List.of(step)));
        }
    }
}
