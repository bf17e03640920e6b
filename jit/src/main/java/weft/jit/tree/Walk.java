package weft.jit.tree;

import java.util.function.Consumer;
import weft.jit.types.Routine;

/** Visits every step and term under a step, parents first. A closure's body is not entered. */
public final class Walk {
    private final Consumer<Step> onStep;
    private final Consumer<Term> onTerm;

    public Walk(Consumer<Step> onStep, Consumer<Term> onTerm) {
        this.onStep = onStep;
        this.onTerm = onTerm;
    }

    public static void terms(Step root, Consumer<Term> onTerm) {
        new Walk(_ -> {}, onTerm).step(root);
    }

    /** Visits a function's body, and the bodies of all the closures in it. */
    public static void bodies(Body body, Consumer<Body> onBody) {
        onBody.accept(body);
        terms(body.block(), term -> {
            if (term instanceof Term.Closure closure && closure.body().routine().is(Routine.Trait.CLOSURE)) {
                bodies(closure.body(), onBody);
            }
        });
    }

    public void step(Step step) {
        onStep.accept(step);
        switch (step) {
            case Step.Block block -> block.steps().forEach(this::step);
            case Step.Declare declare -> term(declare.value());
            case Step.Assign assign -> {
                place(assign.place());
                term(assign.value());
            }
            case Step.Update update -> {
                place(update.place());
                term(update.value());
            }
            case Step.Evaluate evaluate -> term(evaluate.value());
            case Step.If branch -> {
                term(branch.condition());
                step(branch.then());
                step(branch.otherwise());
            }
            case Step.Loop loop -> {
                term(loop.condition());
                step(loop.body());
                step(loop.step());
            }
            case Step.Count count -> {
                term(count.from());
                term(count.to());
                step(count.body());
            }
            case Step.Break _, Step.Continue _ -> {}
            case Step.Return exit -> {
                if (exit.value() != null) {
                    term(exit.value());
                }
            }
            case Step.CleanUp cleanUp -> {
                step(cleanUp.onExit());
                if (cleanUp.onUnwind() != cleanUp.onExit()) {
                    step(cleanUp.onUnwind());
                }
            }
            case Step.Try attempt -> {
                step(attempt.body());
                step(attempt.handler());
            }
        }
    }

    public void term(Term root) {
        Term term = root;
        while (term instanceof Term.Binary binary) {
            onTerm.accept(term);
            term(binary.right());
            term = binary.left();
        }
        onTerm.accept(term);
        switch (term) {
            case Term.Constant _,
                    Term.Text _,
                    Term.Entry _,
                    Term.New _,
                    Term.Closure _,
                    Term.Word _,
                    Term.Binary _ -> {}
            case Term.Read read -> place(read.place());
            case Term.Reference reference -> place(reference.place());
            case Term.Address address -> place(address.place());
            case Term.Unary unary -> term(unary.operand());
            case Term.Logical logical -> logical.operands().forEach(this::term);
            case Term.Conditional choice -> {
                term(choice.condition());
                term(choice.then());
                term(choice.otherwise());
            }
            case Term.Convert convert -> term(convert.operand());
            case Term.Downcast cast -> term(cast.operand());
            case Term.IsInstance test -> term(test.operand());
            case Term.NonNull checked -> term(checked.operand());
            case Term.Call call -> call.arguments().forEach(this::term);
            case Term.Dispatch call -> call.arguments().forEach(this::term);
            case Term.CallValue call -> {
                term(call.callee());
                call.arguments().forEach(this::term);
            }
            case Term.CallAddress call -> {
                term(call.address());
                call.arguments().forEach(this::term);
            }
            case Term.NewArray array -> term(array.length());
            case Term.ArrayOf array -> array.elements().forEach(this::term);
            case Term.MakeVariant variant -> variant.payload().forEach(this::term);
            case Term.IsVariant test -> term(test.operand());
            case Term.Payload payload -> term(payload.operand());
            case Term.Sequence sequence -> {
                sequence.steps().forEach(this::step);
                term(sequence.value());
            }
        }
    }

    private void place(Place place) {
        switch (place) {
            case Place.OfLocal _, Place.OfGlobal _ -> {}
            case Place.OfField field -> term(field.object());
            case Place.OfElement element -> {
                term(element.array());
                term(element.index());
            }
        }
    }
}
