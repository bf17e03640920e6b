package weft.jit.lower.terms;

import java.util.List;
import weft.jit.ir.Alias;
import weft.jit.ir.Instruction;
import weft.jit.lower.emit.Positions;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.layout.Shapes;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.storage.Location;
import weft.jit.lower.storage.Storage;
import weft.jit.tree.Term;

/** Lowers reads of the payloads of variants. */
public final class Payloads {
    private final Positions positions;
    private final Storage storage;
    private final Evaluator terms;

    public Payloads(Positions positions, Storage storage, Evaluator terms) {
        this.positions = positions;
        this.storage = storage;
        this.terms = terms;
    }

    /** A variant never changes, so its payload lives as long as it does. */
    Operand read(Term.Payload payload) {
        if (!payload.type().holdsReferences() && !Scalars.isLarge(payload.type())) {
            return Operand.borrowed(load(terms.borrow(payload.operand()), payload), true);
        }
        Operand variant = terms.evaluate(payload.operand());
        return Operand.borrowed(load(variant.value(), payload), variant.guaranteed());
    }

    Instruction borrow(Term.Payload payload) {
        return load(terms.borrow(payload.operand()), payload).getFirst();
    }

    private List<Instruction> load(Instruction variant, Term.Payload payload) {
        positions.at(payload.span());
        int offset = Shapes.payloadOffset(payload.variant(), payload.index());
        Location.Memory slot = new Location.Memory(variant, offset, Alias.IMMUTABLE, variant);
        return storage.borrow(slot, Scalars.leavesInWords(payload.type()));
    }
}
