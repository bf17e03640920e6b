package weft.jit.lower.terms;

import weft.jit.ir.Alias;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Width;
import weft.jit.lower.emit.Positions;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.layout.Shapes;
import weft.jit.lower.ownership.Operand;
import weft.jit.tree.Term;

/** Lowers reads of the payloads of variants. */
public final class Payloads {
    private final Builder code;
    private final Positions positions;
    private final Evaluator terms;

    public Payloads(Builder code, Positions positions, Evaluator terms) {
        this.code = code;
        this.positions = positions;
        this.terms = terms;
    }

    /** A variant never changes, so its payload lives as long as it does. */
    Operand read(Term.Payload payload) {
        if (!payload.type().counted()) {
            return Operand.guaranteed(borrow(payload));
        }
        Operand variant = terms.evaluate(payload.operand());
        return new Operand(loadPayload(variant.value(), payload), null, variant.guaranteed());
    }

    Instruction borrow(Term.Payload payload) {
        return loadPayload(terms.borrow(payload.operand()), payload);
    }

    private Instruction loadPayload(Instruction variant, Term.Payload payload) {
        positions.at(payload.span());
        Width width = Width.of(Scalars.valueType(payload.type()));
        return code.load(width, Alias.IMMUTABLE, variant, Shapes.payloadOffset(payload.variant(), payload.index()));
    }
}
