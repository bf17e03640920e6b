package weft.jit.lower.ownership;

import java.util.ArrayList;
import java.util.List;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Variable;
import weft.jit.lower.layout.InertTypes;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.layout.Scalars.Leaf;
import weft.jit.lower.ownership.OwnedReference.Release;
import weft.jit.types.Type;

/**
 * Moves counts. A reference that comes with one is a temporary of its statement, and is released at the end of that
 * unless something consumes it first. Each leaf of a value has its own count, and the first leaf is released first.
 */
public final class Ownership {
    private final Builder code;
    private final CleanUpStack cleanUps;
    private final LargeValues largeValues;

    public Ownership(Builder code, CleanUpStack cleanUps, LargeValues largeValues) {
        this.code = code;
        this.cleanUps = cleanUps;
        this.largeValues = largeValues;
    }

    /** Makes a temporary of a value that comes with its counts. */
    public Operand own(List<Instruction> values, Type type) {
        Operand operand = describe(values, type);
        cleanUps.insert(CleanUpStack.TOP, operand.owned());
        return operand;
    }

    public Operand own(Instruction value, Type type) {
        return own(List.of(value), type);
    }

    /** A value that comes with its counts. The caller puts those on the clean-up stack. */
    public Operand describe(List<Instruction> values, Type type) {
        if (!type.holdsReferences()) {
            return Operand.borrowed(values, true);
        }
        List<Leaf> leaves = Scalars.leaves(type);
        List<Operand.Word> words = new ArrayList<>(leaves.size());
        boolean guaranteed = true;
        for (Leaf leaf : leaves) {
            Instruction value = values.get(words.size());
            boolean counts = leaf.type().holdsReferences() && !value.op().isFloating();
            words.add(new Operand.Word(value, counts ? OwnedReference.of(code, releaseOf(leaf.type()), value) : null));
            guaranteed &= !counts;
        }
        return new Operand(words, guaranteed);
    }

    /** The counts of whatever the registers hold at the time of the release. */
    public List<OwnedReference> inRegisters(Registers registers, Type type) {
        List<OwnedReference> owned = new ArrayList<>(1);
        List<Leaf> leaves = Scalars.leaves(type);
        for (int i = 0; i < leaves.size(); i++) {
            Type leaf = leaves.get(i).type();
            if (leaf.holdsReferences()) {
                owned.add(OwnedReference.inVariable(
                        code, releaseOf(leaf), registers.variables().get(i)));
            }
        }
        return owned;
    }

    /** The counts of whatever a slot of the frame holds at the time of the release. */
    public List<OwnedReference> inFrame(Instruction slot, Type type) {
        if (Scalars.isLarge(type)) {
            return describe(List.of(slot), type).owned();
        }
        List<OwnedReference> owned = new ArrayList<>(1);
        for (Leaf leaf : Scalars.leaves(type)) {
            if (leaf.type().counted()) {
                owned.add(OwnedReference.inSlot(code, releaseOf(leaf.type()), slot, leaf.offset()));
            }
        }
        return owned;
    }

    /** Makes a temporary of a cell that comes with a count. */
    public Operand.Word ownCell(Instruction cell, Type content) {
        OwnedReference owned = OwnedReference.of(code, releaseOfOne(content), cell);
        cleanUps.push(owned);
        return new Operand.Word(cell, owned);
    }

    /** The count of whichever cell the variable holds at the time of the release. */
    public OwnedReference cellIn(Variable variable, Type content) {
        return OwnedReference.inVariable(code, releaseOfOne(content), variable);
    }

    private Release releaseOf(Type leaf) {
        return leaf.counted() ? releaseOfOne(leaf) : new Release.Large(largeValues.descriptor(leaf));
    }

    private static Release releaseOfOne(Type type) {
        return new Release.One(InertTypes.isInert(type));
    }

    /** One value with the leaves of these, which were evaluated in order. */
    public Operand join(List<Operand.Word> words, boolean guaranteed) {
        Operand whole = new Operand(words, guaranteed);
        List<OwnedReference> owned = whole.owned();
        if (owned.size() > 1) {
            for (OwnedReference each : owned.reversed()) {
                cleanUps.remove(each);
            }
            cleanUps.insert(CleanUpStack.TOP, owned);
        }
        return whole;
    }

    /**
     * Answers the value with its counts: the temporary's own, or else new ones. The caller must pass them on before
     * anything can unwind.
     */
    public List<Instruction> consume(Operand operand, Type type) {
        if (type.holdsReferences()) {
            List<Leaf> leaves = Scalars.leaves(type);
            for (int i = 0; i < leaves.size(); i++) {
                consume(operand.words().get(i), leaves.get(i).type());
            }
        }
        return operand.values();
    }

    public void consume(Operand.Word word, Type leaf) {
        if (!leaf.holdsReferences()) {
            return;
        }
        if (leaf.counted() || word.owned() != null) {
            consume(word);
        } else {
            largeValues.retain(leaf, word.value());
        }
    }

    public Instruction consume(Operand.Word reference) {
        OwnedReference owned = reference.owned();
        if (owned != null) {
            cleanUps.remove(owned);
        } else if (!reference.value().op().isFloating()) {
            code.retain(reference.value());
        }
        return reference.value();
    }

    /** Releases a value whose counts are not on the clean-up stack. If one release unwinds, the others still happen. */
    public void release(List<Instruction> values, Type type) {
        int depth = cleanUps.depth();
        own(values, type);
        cleanUps.popTo(depth);
    }

    /** Releases a temporary before its statement ends. */
    public void release(Operand.Word temporary) {
        OwnedReference owned = temporary.owned();
        if (owned != null) {
            cleanUps.remove(owned);
            cleanUps.release(owned);
        }
    }
}
