package weft.jit.lower.terms;

import java.util.ArrayList;
import java.util.List;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.lower.emit.Checks;
import weft.jit.lower.emit.Positions;
import weft.jit.lower.layout.Scalars;
import weft.jit.tree.Operations;
import weft.jit.tree.Term;
import weft.jit.types.Type;

/** Lowers operators and conversions between numbers. */
public final class Arithmetic extends Operations<Instruction> {
    private final Builder code;
    private final Positions positions;
    private final Checks checks;
    private final Evaluator terms;

    public Arithmetic(Builder code, Positions positions, Checks checks, Evaluator terms) {
        this.code = code;
        this.positions = positions;
        this.checks = checks;
        this.terms = terms;
    }

    @Override
    protected Instruction constant(Type type, long bits) {
        return code.function().constant(Scalars.valueType(type), bits);
    }

    @Override
    protected Instruction apply(Op op, long immediate, List<Instruction> operands) {
        return code.pure(op, operands.toArray(new Instruction[0])).setImmediate(immediate);
    }

    Instruction unary(Term.Unary term) {
        Instruction value = terms.value(term.operand());
        positions.at(term.span());
        return unary(term.operator(), term.type(), value);
    }

    Instruction binary(Term.Binary term) {
        List<Term.Binary> chain = new ArrayList<>();
        Term first = term;
        while (first instanceof Term.Binary link) {
            chain.add(link);
            first = link.left();
        }
        // If the right side could free the left one, a new object at the same address would compare equal to it.
        boolean usedAtOnce =
                first.type().counted() && Borrows.survive(chain.getLast().right());
        Instruction value = terms.operand(first, usedAtOnce);
        for (int i = chain.size() - 1; i >= 0; i--) {
            Term.Binary link = chain.get(i);
            Instruction right = terms.borrow(link.right());
            positions.at(link.span());
            Type type = link.left().type();
            if (dividesIntegers(link.operator(), type)) {
                checks.divisor(right);
            }
            value = binary(link.operator(), type, value, right);
        }
        return value;
    }
}
