package weft.jit.tree;

import java.util.ArrayList;
import java.util.List;
import weft.jit.source.Span;

/**
 * Copies a tree. A subclass overrides {@link #step} or {@link #term} for what it changes, and calls the inherited method
 * for the rest, which rewrites the parts. A closure's body is not entered: it is a function of its own.
 */
public class Rewrite {
    public Body body(Body body) {
        return new Body(body.routine(), body.parameters(), body.captures(), block(body.block()));
    }

    public final Step.Block block(Step.Block block) {
        return new Step.Block(steps(block.steps()));
    }

    private List<Step> steps(List<Step> steps) {
        List<Step> copies = new ArrayList<>();
        steps.forEach(step -> copies.add(step(step)));
        return copies;
    }

    protected Step step(Step step) {
        return switch (step) {
            case Step.Block block -> block(block);
            case Step.Declare it -> new Step.Declare(it.local(), term(it.value()), it.span());
            case Step.Assign it -> new Step.Assign(place(it.place()), term(it.value()), it.span());
            case Step.Update it -> new Step.Update(place(it.place()), it.current(), term(it.value()), it.span());
            case Step.Evaluate it -> new Step.Evaluate(term(it.value()));
            case Step.If it -> new Step.If(term(it.condition()), block(it.then()), block(it.otherwise()));
            case Step.Loop it ->
                new Step.Loop(
                        it.label(),
                        term(it.condition()),
                        block(it.body()),
                        block(it.step()),
                        it.perIteration(),
                        it.span());
            case Step.CountedLoop it ->
                new Step.CountedLoop(
                        it.label(), it.counter(), term(it.from()), term(it.to()), block(it.body()), it.span());
            case Step.Break _, Step.Continue _ -> step;
            case Step.Return it -> it.value() == null ? it : new Step.Return(term(it.value()), it.span());
            case Step.CleanUp it -> {
                Step.Block onExit = block(it.onExit());
                yield new Step.CleanUp(
                        onExit,
                        it.onUnwind() == it.onExit() ? onExit : block(it.onUnwind()),
                        it.interruptible(),
                        it.span());
            }
            case Step.Try it -> new Step.Try(block(it.body()), block(it.handler()), it.span());
        };
    }

    protected final List<Term> terms(List<Term> terms) {
        List<Term> copies = new ArrayList<>();
        terms.forEach(term -> copies.add(term(term)));
        return copies;
    }

    protected Term term(Term term) {
        Span span = term.span();
        return switch (term) {
            case Term.Constant _, Term.Text _, Term.Entry _, Term.New _, Term.Closure _, Term.Word _ -> term;
            case Term.Read it -> new Term.Read(place(it.place()), span);
            case Term.Reference it -> new Term.Reference(place(it.place()), span);
            case Term.Address it -> new Term.Address(place(it.place()), span);
            case Term.Unary it -> new Term.Unary(it.operator(), term(it.operand()), it.type(), span);
            case Term.Binary it -> new Term.Binary(it.operator(), term(it.left()), term(it.right()), it.type(), span);
            case Term.Logical it -> new Term.Logical(it.all(), terms(it.operands()), span);
            case Term.Conditional it ->
                new Term.Conditional(term(it.condition()), term(it.then()), term(it.otherwise()), it.type(), span);
            case Term.Convert it -> new Term.Convert(term(it.operand()), it.type(), span);
            case Term.Downcast it -> new Term.Downcast(term(it.operand()), it.type(), span);
            case Term.IsInstance it -> new Term.IsInstance(term(it.operand()), it.target(), span);
            case Term.NonNull it -> new Term.NonNull(term(it.operand()), span);
            case Term.Call it -> new Term.Call(it.routine(), terms(it.arguments()), span);
            case Term.Dispatch it ->
                new Term.Dispatch(it.owner(), it.slot(), it.signature(), terms(it.arguments()), span);
            case Term.CallValue it -> new Term.CallValue(term(it.callee()), terms(it.arguments()), it.type(), span);
            case Term.CallAddress it ->
                new Term.CallAddress(term(it.address()), terms(it.arguments()), it.foreign(), it.type(), span);
            case Term.NewArray it -> new Term.NewArray(it.type(), term(it.length()), span);
            case Term.ArrayOf it -> new Term.ArrayOf(it.type(), terms(it.elements()), span);
            case Term.MakeVariant it -> new Term.MakeVariant(it.variant(), terms(it.payload()), span);
            case Term.IsVariant it -> new Term.IsVariant(term(it.operand()), it.variant(), span);
            case Term.Payload it -> new Term.Payload(term(it.operand()), it.variant(), it.index(), span);
            case Term.MakeStruct it -> new Term.MakeStruct(it.type(), terms(it.parts()), span);
            case Term.Part it -> new Term.Part(term(it.operand()), it.part(), span);
            case Term.Sequence it -> new Term.Sequence(steps(it.steps()), term(it.value()), span);
        };
    }

    protected final Place place(Place place) {
        return switch (place) {
            case Place.OfLocal _, Place.OfGlobal _ -> place;
            case Place.OfField it -> new Place.OfField(term(it.object()), it.field());
            case Place.OfElement it -> new Place.OfElement(term(it.array()), term(it.index()), it.type());
            case Place.OfPart it -> new Place.OfPart(place(it.whole()), it.part());
        };
    }
}
