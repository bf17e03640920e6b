package weft.jit.check.call;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;

/** Has a term's operands evaluated in another order than left to right, by putting them in temporaries first. */
public final class EvaluationOrder {

    private EvaluationOrder() {}

    /**
     * Where the order could not be seen, the term is made from the operands as they are.
     *
     * @param order the indices of the operands, from the first to be evaluated
     */
    public static Term impose(List<Integer> order, List<Term> operands, Function<List<Term>, Term> make) {
        List<Integer> varying = new ArrayList<>(order);
        varying.removeIf(index -> isFixed(operands.get(index)));
        if (varying.equals(varying.stream().sorted().toList())
                || operands.stream().allMatch(EvaluationOrder::hasNoEffect)) {
            return make.apply(operands);
        }
        List<Step> steps = new ArrayList<>();
        List<Term> held = new ArrayList<>(operands);
        for (int index : varying) {
            held.set(index, hold(operands.get(index), steps));
        }
        Term made = make.apply(held);
        return new Term.Sequence(steps, made, made.span());
    }

    /** Whether a term is the same whenever it is evaluated. A closure shares any variable that can change. */
    private static boolean isFixed(Term term) {
        return switch (term) {
            case Term.Constant _, Term.Text _, Term.Closure _ -> true;
            case Term.Reference reference -> Walk.operands(reference).isEmpty();
            default -> false;
        };
    }

    private static boolean hasNoEffect(Term term) {
        return switch (term) {
            case Term.Read read -> Walk.operands(read).isEmpty();
            case Term.Convert convert -> hasNoEffect(convert.operand());
            default -> isFixed(term);
        };
    }

    static Term hold(Term term, List<Step> steps) {
        return term instanceof Term.Reference reference
                ? new Term.Reference(reference.place().withOperandsHeld(steps), reference.span())
                : Local.hold(term, steps);
    }
}
