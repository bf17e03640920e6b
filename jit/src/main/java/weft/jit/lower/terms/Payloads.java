package weft.jit.lower.terms;

import java.util.List;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.lower.emit.Positions;
import weft.jit.lower.layout.EnumLeaves;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.layout.Shapes;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.ownership.Registers;
import weft.jit.lower.storage.EnumForms;
import weft.jit.lower.storage.Location;
import weft.jit.lower.storage.Storage;
import weft.jit.tree.Term;
import weft.jit.types.EnumType;

/** Lowers reads of the payloads of variants. */
public final class Payloads {
    private final Builder code;
    private final Positions positions;
    private final Storage storage;
    private final EnumForms forms;
    private final Evaluator terms;

    public Payloads(Builder code, Positions positions, Storage storage, EnumForms forms, Evaluator terms) {
        this.code = code;
        this.positions = positions;
        this.storage = storage;
        this.forms = forms;
        this.terms = terms;
    }

    /** A variant never changes, so its payload lives as long as it does. */
    Operand read(Term.Payload payload) {
        if (!payload.type().holdsReferences() && !Scalars.isLarge(payload.type())) {
            return Operand.borrowed(borrow(payload), true);
        }
        Operand variant = terms.evaluate(payload.operand());
        return Operand.borrowed(find(variant.values(), payload), variant.guaranteed());
    }

    List<Instruction> borrow(Term.Payload payload) {
        return find(terms.borrowLeaves(payload.operand()), payload);
    }

    private List<Instruction> find(List<Instruction> leaves, Term.Payload payload) {
        positions.at(payload.span());
        EnumType type = payload.variant().owner();
        if (!EnumLeaves.has(type)) {
            return load(leaves.getFirst(), payload);
        }
        List<Instruction> inRegisters = EnumLeaves.ofPayload(leaves, payload.variant(), payload.index());
        Instruction box = type.counted() ? leaves.get(EnumLeaves.BOX) : code.constant(0);
        if (box.isConstant(0)) {
            return inRegisters;
        }
        if (EnumForms.isUnpacked(leaves)) {
            return load(box, payload);
        }
        Registers result = Registers.of(Scalars.valueTypes(payload.type()));
        Block boxed = code.newBlock();
        Block join = code.newBlock();
        result.write(code, inRegisters);
        code.branch(code.pure(Op.NE, box, code.constant(0)), boxed, join);
        code.switchTo(boxed);
        result.write(code, load(box, payload));
        code.jump(join);
        code.switchTo(join);
        return result.read(code);
    }

    private List<Instruction> load(Instruction box, Term.Payload payload) {
        if (Shapes.isOwnBox(payload.variant().owner())) {
            return List.of(forms.inOwnBox(box, payload.variant().owner()));
        }
        int offset = Shapes.payloadOffset(payload.variant(), payload.index());
        Location.Memory slot = new Location.Memory(box, offset, Alias.IMMUTABLE, box);
        return forms.unpack(storage.borrow(slot, Scalars.leavesInWords(payload.type())), payload.type());
    }
}
