package weft.jit.lower;

import java.util.ArrayList;
import java.util.List;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.tree.Operations;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** Lowers operators and conversions between numbers. */
final class Arithmetic extends Operations<Instruction> {
    private final BodyLowering body;
    private final Builder code;

    Arithmetic(BodyLowering body, Builder code) {
        this.body = body;
        this.code = code;
    }

    @Override
    protected Instruction constant(Type type, long bits) {
        return code.function().constant(Layouts.valueType(type), bits);
    }

    @Override
    protected Instruction apply(Op op, long immediate, List<Instruction> operands) {
        return code.pure(op, operands.toArray(new Instruction[0])).setImmediate(immediate);
    }

    Instruction unary(Term.Unary term) {
        Instruction value = body.terms.value(term.operand());
        body.at(term.span());
        return unary(term.operator(), term.type(), value);
    }

    Instruction binary(Term.Binary term) {
        List<Term.Binary> chain = new ArrayList<>();
        Term first = term;
        while (first instanceof Term.Binary link) {
            chain.add(link);
            first = link.left();
        }
        // A reference that died while the other side ran could be equal to a new object at its address.
        boolean atOnce = first.type().counted() && Quiet.is(chain.getLast().right());
        Instruction value = body.places.container(first, atOnce);
        for (int i = chain.size() - 1; i >= 0; i--) {
            Term.Binary link = chain.get(i);
            Instruction right = body.terms.glimpse(link.right());
            body.at(link.span());
            Type type = link.left().type();
            if (dividesIntegers(link.operator(), type)) {
                body.checks.divisor(right);
            }
            value = binary(link.operator(), type, value, right);
        }
        return value;
    }

    /** Makes a proper value of a register in which code that is not ours has set only the type's own bits. */
    static Instruction fromForeign(Builder code, Instruction value, Type type) {
        Instruction extended = code.extend(value, Layouts.width(type));
        return type == Primitive.BOOL ? code.pure(Op.NE, extended, code.constant(0)) : extended;
    }
}
