package weft.jit.lower.terms;

import java.util.ArrayList;
import java.util.List;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Width;
import weft.jit.lower.emit.Positions;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.layout.Scalars.Leaf;
import weft.jit.lower.ownership.LargeValues;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.ownership.Ownership;
import weft.jit.lower.storage.EnumForms;
import weft.jit.lower.storage.Location;
import weft.jit.lower.storage.Storage;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** Lowers the terms that build structs and take them apart. Unless a struct is large, that takes no code. */
public final class Structs {
    private final Builder code;
    private final Positions positions;
    private final Ownership ownership;
    private final LargeValues largeValues;
    private final Storage storage;
    private final EnumForms forms;
    private final Evaluator terms;

    public Structs(
            Builder code,
            Positions positions,
            Ownership ownership,
            LargeValues largeValues,
            Storage storage,
            EnumForms forms,
            Evaluator terms) {
        this.code = code;
        this.positions = positions;
        this.ownership = ownership;
        this.largeValues = largeValues;
        this.storage = storage;
        this.forms = forms;
        this.terms = terms;
    }

    /** A value of any type, each of whose leaves has these bits. For a struct they are zero. */
    Operand constant(Type type, long bits) {
        if (Scalars.isLarge(type)) {
            return Operand.guaranteed(largeValues.zero(type));
        }
        List<Instruction> values = new ArrayList<>(1);
        for (Leaf leaf : Scalars.leaves(type)) {
            values.add(code.function().constant(leaf.valueType(), bits));
        }
        return Operand.borrowed(values, true);
    }

    /** Each part is a temporary until all have been evaluated, so unwinding releases those that exist by then. */
    Operand make(Term.MakeStruct term) {
        List<Operand> parts = new ArrayList<>();
        List<Operand.Word> words = new ArrayList<>();
        boolean guaranteed = true;
        for (Term part : term.parts()) {
            Operand operand = forms.pack(terms.evaluate(part), part.type());
            parts.add(operand);
            words.addAll(operand.words());
            guaranteed &= operand.guaranteed() || !part.type().holdsReferences();
        }
        positions.at(term.span());
        return Scalars.isLarge(term.type()) ? makeLarge(term.type(), parts) : ownership.join(words, guaranteed);
    }

    /** It starts with the last part, whose temporaries are on top of the clean-up stack. */
    private Operand makeLarge(StructType type, List<Operand> parts) {
        Instruction room = largeValues.room(type);
        for (StructType.Part part : type.parts().reversed()) {
            Type stored = Scalars.stored(part.type());
            List<Instruction> values = ownership.consume(parts.get(part.index()), stored);
            List<Leaf> leaves = new ArrayList<>(Scalars.leaves(stored));
            for (int i = 0; i < leaves.size(); i++) {
                if (leaves.get(i).type().counted()) {
                    // The count leaves the IR's sight, so the reference is stored as a plain word.
                    values.set(i, code.give(values.get(i)));
                    leaves.set(i, new Leaf(Primitive.UPTR, leaves.get(i).offset(), Width.I64));
                }
            }
            storage.store(storage.at(room).at(part.offset()), leaves, values);
        }
        return ownership.own(room, type);
    }

    /** The part keeps the counts that it had in the whole. The other parts' last until the end of the statement. */
    Operand part(Term.Part term) {
        Location whole = new Location.Fixed(terms.evaluate(term.operand()));
        positions.at(term.span());
        Location part = storage.part(whole, term.part());
        return part instanceof Location.Fixed(Operand value) ? value : storage.read(part, term.type());
    }
}
