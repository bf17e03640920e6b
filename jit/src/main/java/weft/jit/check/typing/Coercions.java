package weft.jit.check.typing;

import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Changes a term's type without asking whether the language allows it. */
public final class Coercions {

    private Coercions() {}

    public static Term change(Term term, Type to) {
        if (term.type().equals(to)) {
            return term;
        }
        if (term instanceof Term.Constant constant) {
            return new Term.Constant(Constants.convert(constant, to), to, term.span());
        }
        boolean widened = term instanceof Term.Convert convert
                && convert.type() == Primitive.I64
                && Primitive.isInteger(to)
                && convert.operand().type() == to;
        return widened ? ((Term.Convert) term).operand() : new Term.Convert(term, to, term.span());
    }

    /** A narrow integer as the {@code i64} that reading it gives. */
    public static Term widen(Term term) {
        return widened(term.type()).equals(term.type()) ? term : change(term, Primitive.I64);
    }

    static Type widened(Type type) {
        return Primitive.isInteger(type) && type.size() < Type.WORD ? Primitive.I64 : type;
    }
}
