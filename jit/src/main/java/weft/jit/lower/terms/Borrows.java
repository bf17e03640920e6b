package weft.jit.lower.terms;

import java.util.List;
import weft.jit.lower.layout.Scalars;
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
        // The runtime is called to copy a large value.
        if (depthLeft == 0 || Scalars.isLarge(term.type())) {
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
            case Term.MakeStruct struct -> all(struct.parts(), rest);
            case Term.Part part -> survive(part.operand(), rest);
            case Term.Binary binary -> survive(binary.right(), rest) && survive(binary.left(), rest);
            case Term.Logical logical -> all(logical.operands(), rest);
            case Term.Conditional choice ->
                survive(choice.condition(), rest) && survive(choice.then(), rest) && survive(choice.otherwise(), rest);
            case Term.Call call -> call.intrinsic() != null && !mayFree(call) && all(call.arguments(), rest);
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
                    Term.Closure _,
                    Term.Sequence _,
                    Term.Word _ -> false;
        };
    }

    /** One intrinsic releases the element that it overwrites, and those for words make and release boxes. */
    private static boolean mayFree(Term.Call intrinsic) {
        return switch (intrinsic.intrinsic()) {
            case UNCHECKED_PUT -> true;
            case GIVE, BITS, ADOPT, VIEW ->
                Scalars.isBoxed(intrinsic.routine().typeArguments().getFirst());
            case null, default -> false;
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
