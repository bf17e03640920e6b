package weft.jit.check.function;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import weft.jit.check.error.Suggestions;
import weft.jit.source.CompileError;
import weft.jit.source.Diagnostic;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Rewrite;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;

/**
 * The labels among one function's instruction words. A word that uses one is encoded once the whole function is checked.
 * Both must be in one run of words, since only there does the compiler put nothing between them.
 */
public final class Labels {
    private static final int WORD_BYTES = Integer.BYTES;

    /** How far {@code tbz} reaches. An encoding hides its own range, so every use is held to the shortest. */
    private static final int REACH = 32 << 10;

    /** Makes a word, given the distance in bytes from it to each label. */
    public interface Encoder extends Function<ToLongFunction<Name>, Term> {}

    /** {@code run} is the first step of the run. */
    private record Position(Step run, int offset) {}

    /** An empty block stands for each label, and a word of zeros for each use. */
    private final Map<String, Step> marks = new LinkedHashMap<>();

    private final IdentityHashMap<Term, Encoder> uses = new IdentityHashMap<>();
    private final IdentityHashMap<Step, Position> positions = new IdentityHashMap<>();

    /** Returns the step that marks the label's place. */
    public Step define(Name name) {
        Step mark = new Step.Block(List.of());
        if (marks.putIfAbsent(name.text(), mark) != null) {
            throw new CompileError(
                    name.span(),
                    "this function already has a label ." + name.text(),
                    name.span().text().equals(name.text()) ? null : "in a rule, write .$$" + name.text());
        }
        return mark;
    }

    /** Returns a term to stand for the word until {@link #resolve}. */
    public Term use(Encoder encoder, Span span) {
        Term placeholder = new Term.Word(0, null, span);
        uses.put(placeholder, encoder);
        return placeholder;
    }

    /** The function's block with each use encoded. */
    public Step.Block resolve(Step.Block function) {
        if (uses.isEmpty()) {
            return function;
        }
        new Walk(this::placeRuns, _ -> {}).step(function);
        List<Diagnostic> errors = new ArrayList<>();
        Rewrite encoding = new Rewrite() {
            @Override
            protected Step step(Step step) {
                Encoder encoder = step instanceof Step.Evaluate(Term word) ? uses.get(word) : null;
                if (encoder != null) {
                    try {
                        return new Step.Evaluate(encoder.apply(label -> distance(step, label)));
                    } catch (CompileError error) {
                        errors.addAll(error.diagnostics());
                        return step;
                    }
                }
                return super.step(step);
            }

            @Override
            protected Term term(Term term) {
                if (uses.containsKey(term)) {
                    errors.add(new Diagnostic(term.span(), "an instruction that uses a label must be a statement"));
                }
                return super.term(term);
            }
        };
        Step.Block resolved = encoding.block(function);
        if (!errors.isEmpty()) {
            throw new CompileError(errors);
        }
        return resolved;
    }

    /** Blocks come outermost first, so a step that has a position already is part of a longer run. */
    private void placeRuns(Step step) {
        if (!(step instanceof Step.Block block) || positions.containsKey(block)) {
            return;
        }
        Position next = null;
        for (Step inner : block.steps()) {
            next = inner.isOnlyWords() ? place(inner, next == null ? new Position(inner, 0) : next) : null;
        }
    }

    /** Returns the position after the step. */
    private Position place(Step words, Position start) {
        positions.put(words, start);
        if (!(words instanceof Step.Block block)) {
            return new Position(start.run(), start.offset() + WORD_BYTES);
        }
        Position next = start;
        for (Step inner : block.steps()) {
            next = place(inner, next);
        }
        return next;
    }

    @SuppressWarnings("ReferenceEquality") // Two runs may begin with equal steps.
    private long distance(Step word, Name label) {
        Step mark = marks.get(label.text());
        if (mark == null) {
            throw new CompileError(
                    label.span(),
                    "this function has no label ." + label.text(),
                    Suggestions.nearest(label.text(), marks.keySet()));
        }
        Position from = positions.get(word);
        Position to = positions.get(mark);
        if (from == null || to == null || from.run() != to.run()) {
            throw new CompileError(
                    label.span(),
                    "other code lies between this instruction and the label ." + label.text(),
                    "only instructions and labels may stand between a label and its use");
        }
        int distance = to.offset() - from.offset();
        if (distance < -REACH || distance >= REACH) {
            throw new CompileError(label.span(), "the label ." + label.text() + " is not within 32 KiB");
        }
        return distance;
    }
}
