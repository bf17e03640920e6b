package weft.jit.lower.terms;

import java.util.List;
import weft.jit.abi.Intrinsic;
import weft.jit.tree.Place;
import weft.jit.tree.Term;

/**
 * Tells whether borrowed references survive the evaluation of a term. They do if it has no operation that {@linkplain
 * weft.jit.ir.Effect#FREES may free}, short of a panic.
 */
final class Borrows {
    /** Looking no deeper keeps lowering linear. To say "no" is always safe. */
    private static final int DEEPEST = 12;

    private Borrows() {}

    static boolean survive(Term term) {
        return survive(term, DEEPEST);
    }

    private static boolean survive(Term term, int depthLeft) {
        if (depthLeft == 0) {
            return false;
        }
        int rest = depthLeft - 1;
        return switch (term) {
            case Term.Constant _, Term.Text _ -> true;
            case Term.Read read -> survive(read.place(), rest);
            case Term.Unary unary -> survive(unary.operand(), rest);
            case Term.Convert convert -> survive(convert.operand(), rest);
            case Term.NonNull nonNull -> survive(nonNull.operand(), rest);
            case Term.IsVariant test -> survive(test.operand(), rest);
            case Term.Payload payload -> survive(payload.operand(), rest);
            case Term.Binary binary -> survive(binary.right(), rest) && survive(binary.left(), rest);
            case Term.Logical logical -> all(logical.operands(), rest);
            case Term.Conditional choice ->
                survive(choice.condition(), rest) && survive(choice.then(), rest) && survive(choice.otherwise(), rest);
            // Only one intrinsic frees: it releases the element that it overwrites.
            case Term.Call call ->
                call.intrinsic() != null && call.intrinsic() != Intrinsic.UNCHECKED_PUT && all(call.arguments(), rest);
            // These call, allocate or release, or may.
            case Term.Address _,
                    Term.Entry _,
                    Term.Reference _,
                    Term.Downcast _,
                    Term.IsInstance _,
                    Term.Dispatch _,
                    Term.CallValue _,
                    Term.CallAddress _,
                    Term.New _,
                    Term.NewArray _,
                    Term.ArrayOf _,
                    Term.MakeVariant _,
                    Term.MakeStruct _,
                    Term.Part _,
                    Term.Closure _,
                    Term.Sequence _,
                    Term.Word _ -> false;
        };
    }

    private static boolean survive(Place place, int depthLeft) {
        return switch (place) {
            case Place.OfLocal _, Place.OfGlobal _ -> true;
            case Place.OfField field -> survive(field.object(), depthLeft);
            case Place.OfElement element -> survive(element.array(), depthLeft) && survive(element.index(), depthLeft);
            case Place.OfPart part -> survive(part.whole(), depthLeft);
        };
    }

    private static boolean all(List<Term> terms, int depthLeft) {
        for (Term term : terms) {
            if (!survive(term, depthLeft)) {
                return false;
            }
        }
        return true;
    }
}
