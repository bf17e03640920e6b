package weft.jit.lower;

import java.util.List;
import weft.jit.abi.Intrinsic;
import weft.jit.ir.Effect;
import weft.jit.tree.Place;
import weft.jit.tree.Term;

/**
 * Tells which terms can be evaluated with no operation that {@linkplain Effect#FREES frees}, short of a panic. A
 * reference that has no count survives such a term.
 */
final class Quiet {
    /** Looking no deeper keeps lowering linear. To say "no" is always safe. */
    private static final int DEEPEST = 12;

    private Quiet() {}

    static boolean is(Term term) {
        return is(term, DEEPEST);
    }

    private static boolean is(Term term, int room) {
        if (room == 0) {
            return false;
        }
        int rest = room - 1;
        return switch (term) {
            case Term.Constant _, Term.Text _ -> true;
            case Term.Read read -> is(read.place(), rest);
            case Term.Unary unary -> is(unary.operand(), rest);
            case Term.Convert convert -> is(convert.operand(), rest);
            case Term.NonNull nonNull -> is(nonNull.operand(), rest);
            case Term.IsVariant test -> is(test.operand(), rest);
            case Term.Payload payload -> is(payload.operand(), rest);
            case Term.Binary binary -> is(binary.right(), rest) && is(binary.left(), rest);
            case Term.Logical logical -> all(logical.operands(), rest);
            case Term.Conditional choice ->
                is(choice.condition(), rest) && is(choice.then(), rest) && is(choice.otherwise(), rest);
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
                    Term.Closure _,
                    Term.Sequence _,
                    Term.Word _ -> false;
        };
    }

    private static boolean is(Place place, int room) {
        return switch (place) {
            case Place.OfLocal _, Place.OfGlobal _ -> true;
            case Place.OfField field -> is(field.object(), room);
            case Place.OfElement element -> is(element.array(), room) && is(element.index(), room);
        };
    }

    private static boolean all(List<Term> terms, int room) {
        for (Term term : terms) {
            if (!is(term, room)) {
                return false;
            }
        }
        return true;
    }
}
