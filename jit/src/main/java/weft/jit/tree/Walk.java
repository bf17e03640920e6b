package weft.jit.tree;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;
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
            case Step.CountedLoop count -> {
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
        if (term instanceof Term.Sequence sequence) {
            sequence.steps().forEach(this::step);
        }
        operands(term).forEach(this::term);
    }

    private void place(Place place) {
        operands(place).forEach(this::term);
    }

    /** The terms directly under a term, in the order of evaluation. A sequence's steps come before its one. */
    public static List<Term> operands(Term term) {
        return switch (term) {
            case Term.Constant _, Term.Text _, Term.Entry _, Term.New _, Term.Closure _, Term.Word _ -> List.of();
            case Term.Read read -> operands(read.place());
            case Term.Reference reference -> operands(reference.place());
            case Term.Address address -> operands(address.place());
            case Term.Unary unary -> List.of(unary.operand());
            case Term.Binary binary -> List.of(binary.left(), binary.right());
            case Term.Logical logical -> logical.operands();
            case Term.Conditional choice -> List.of(choice.condition(), choice.then(), choice.otherwise());
            case Term.Convert convert -> List.of(convert.operand());
            case Term.Downcast cast -> List.of(cast.operand());
            case Term.IsInstance test -> List.of(test.operand());
            case Term.NonNull checked -> List.of(checked.operand());
            case Term.Call call -> call.arguments();
            case Term.Dispatch call -> call.arguments();
            case Term.CallValue call -> joined(call.callee(), call.arguments());
            case Term.CallAddress call -> joined(call.address(), call.arguments());
            case Term.NewArray array -> List.of(array.length());
            case Term.ArrayOf array -> array.elements();
            case Term.MakeVariant variant -> variant.payload();
            case Term.IsVariant test -> List.of(test.operand());
            case Term.Payload payload -> List.of(payload.operand());
            case Term.MakeStruct made -> made.parts();
            case Term.Part part -> List.of(part.operand());
            case Term.Sequence sequence -> List.of(sequence.value());
        };
    }

    public static List<Term> operands(Place place) {
        return switch (place) {
            case Place.OfLocal _, Place.OfGlobal _ -> List.of();
            case Place.OfField field -> List.of(field.object());
            case Place.OfElement element -> List.of(element.array(), element.index());
            case Place.OfPart part -> operands(part.whole());
        };
    }

    private static List<Term> joined(Term first, List<Term> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).toList();
    }

    /** The variable that a term reads, as it is or as a method's receiver. Null if the term does anything else. */
    public static @Nullable Local variableOf(Term term) {
        if (term instanceof Term.NonNull || term instanceof Term.Convert) {
            return variableOf(operands(term).getFirst());
        }
        return term instanceof Term.Read(Place.OfLocal(Local local), Span _) ? local : null;
    }
}
