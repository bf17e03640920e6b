package weft.jit.lower.storage;

import java.util.ArrayList;
import java.util.List;
import weft.jit.abi.Abi;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Alias;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Width;
import weft.jit.lower.emit.CallEmitter;
import weft.jit.lower.layout.EnumLeaves;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.layout.Scalars.Leaf;
import weft.jit.lower.ownership.LargeValues;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.ownership.Ownership;
import weft.jit.lower.ownership.Registers;
import weft.jit.types.Primitive;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/**
 * Loads from and stores to {@linkplain Location locations}, one leaf at a time.
 *
 * <p>A reference that is read from memory needs a count, since any call may empty the slot. But an object's memory
 * stays intact until the next call, check or release, so a reference that is used at once is only {@linkplain #borrow
 * borrowed}: {@code table[i].size} counts nothing.
 */
public final class Storage {
    private final Builder code;
    private final Ownership ownership;
    private final LargeValues largeValues;
    private final CallEmitter emitter;
    private final EnumForms forms;

    public Storage(Builder code, Ownership ownership, LargeValues largeValues, CallEmitter emitter, EnumForms forms) {
        this.code = code;
        this.ownership = ownership;
        this.largeValues = largeValues;
        this.emitter = emitter;
        this.forms = forms;
    }

    /** The value, which stays alive until the end of the statement. */
    public Operand read(Location location, Type type) {
        if (!(location instanceof Location.Memory slot)) {
            boolean guaranteed = location instanceof Location.Fixed(Operand value) && value.guaranteed();
            return Operand.borrowed(borrow(location, type), guaranteed);
        }
        if (EnumLeaves.has(type)) {
            return forms.unpack(read(slot, Scalars.stored(type)), type);
        }
        if (Scalars.isLarge(type)) {
            return ownership.own(largeValues.load(type, start(slot)), type);
        }
        List<Instruction> values = new ArrayList<>();
        for (Leaf leaf : Scalars.leaves(type)) {
            Location.Memory at = slot.at(leaf.offset());
            values.add(leaf.type().counted() ? code.loadReference(at.alias(), at.base(), at.offset()) : load(at, leaf));
        }
        return ownership.own(values, type);
    }

    /** The value's leaves, which stay alive only until the next call, check or release. */
    public List<Instruction> borrow(Location location, Type type) {
        return switch (location) {
            case Location.Fixed(Operand value) -> value.values();
            case Location.Register register -> register.registers().read(code);
            case Location.Stored(Location.Register register) ->
                forms.unpack(register.registers().read(code), type);
            case Location.Memory slot -> forms.unpack(borrow(slot, Scalars.leaves(Scalars.stored(type))), type);
        };
    }

    /** The leaves of a value in memory, with no counts. */
    public List<Instruction> borrow(Location.Memory slot, List<Leaf> leaves) {
        List<Instruction> values = new ArrayList<>(leaves.size());
        for (Leaf leaf : leaves) {
            values.add(load(slot.at(leaf.offset()), leaf));
        }
        return values;
    }

    private Instruction load(Location.Memory slot, Leaf leaf) {
        if (leaf.type() == Primitive.VOID) {
            return code.constant(0);
        }
        return Scalars.isLarge(leaf.type())
                ? largeValues.copyToFrame(leaf.type(), start(slot))
                : code.load(leaf.width(), slot.alias(), slot.base(), slot.offset());
    }

    /**
     * Stores every leaf, and only then releases what was there.
     *
     * @param midStatement whether terms that were evaluated earlier may still be borrowing the old value
     */
    public void write(Location location, Type type, Operand operand, boolean midStatement) {
        if (location instanceof Location.Register) {
            writeLeaves(location, type, operand, midStatement);
        } else {
            Location place = location instanceof Location.Stored(Location.Register register) ? register : location;
            writeLeaves(place, Scalars.stored(type), forms.pack(operand, type), midStatement);
        }
    }

    private void writeLeaves(Location location, Type type, Operand operand, boolean midStatement) {
        List<Instruction> values = ownership.consume(operand, type);
        List<Leaf> leaves = Scalars.leaves(type);
        List<Instruction> old = new ArrayList<>(leaves.size());
        for (int i = 0; i < leaves.size(); i++) {
            Leaf leaf = leaves.get(i);
            old.add(
                    switch (location) {
                        case Location.Fixed _, Location.Stored _ ->
                            throw new IllegalStateException("a variable is not marked as reassigned");
                        case Location.Register register -> swap(register, i, leaf, values.get(i));
                        case Location.Memory slot -> swap(slot.at(leaf.offset()), leaf, values.get(i));
                    });
        }
        if (midStatement && location instanceof Location.Register) {
            ownership.own(old, type);
        } else {
            ownership.release(old, type);
        }
    }

    /** Answers the old leaf if that has a count, and otherwise zero. */
    private Instruction swap(Location.Register register, int index, Leaf leaf, Instruction value) {
        boolean counted = leaf.type().counted();
        Instruction old = counted ? code.read(register.registers().variables().get(index)) : code.constant(0);
        code.write(register.registers().variables().get(index), value);
        if (counted && register.copy() != null) {
            Location.Memory copy = register.copy().at(leaf.offset());
            code.take(copy.base(), copy.offset(), old);
            code.store(Width.REF, copy.alias(), copy.base(), copy.offset(), value);
        }
        return old;
    }

    private Instruction swap(Location.Memory slot, Leaf leaf, Instruction value) {
        if (leaf.type().counted()) {
            return code.swapReference(slot.alias(), slot.base(), slot.offset(), value, slot.owner());
        }
        if (leaf.type().holdsReferences()) {
            return largeValues.swap(leaf.type(), slot.owner(), start(slot), value);
        }
        store(slot, leaf, value);
        return code.constant(0);
    }

    /** Moves a value into a slot that is empty, and that no other code can reach yet. */
    public void initialise(Location.Memory slot, Type type, Operand operand) {
        Type stored = Scalars.stored(type);
        store(slot, Scalars.leaves(stored), ownership.consume(forms.pack(operand, type), stored));
    }

    /** The same, for leaves that already have their counts. */
    public void store(Location.Memory slot, List<Leaf> leaves, List<Instruction> values) {
        for (int i = 0; i < leaves.size(); i++) {
            store(slot.at(leaves.get(i).offset()), leaves.get(i), values.get(i));
        }
    }

    /** Moves an inline value into raw memory, where its references are plain words that each hold a count. */
    public void give(Location.Memory slot, Type type, Operand operand) {
        if (Scalars.isLarge(type) || !type.holdsReferences()) {
            initialise(slot, type, operand);
            return;
        }
        List<Instruction> values = ownership.consume(operand, type);
        List<Leaf> leaves = Scalars.leaves(type);
        for (int i = 0; i < leaves.size(); i++) {
            Leaf leaf = leaves.get(i);
            Instruction value = values.get(i);
            store(slot.at(leaf.offset()), asRaw(leaf), leaf.type().counted() ? code.give(value) : value);
        }
    }

    /** Takes back what {@link #give} stored, with its counts. */
    public Operand adopt(Location.Memory slot, Type type) {
        if (!type.holdsReferences()) {
            return read(slot, type);
        }
        List<Instruction> values = new ArrayList<>();
        for (Leaf leaf : Scalars.leaves(type)) {
            Instruction value = load(slot.at(leaf.offset()), asRaw(leaf));
            values.add(leaf.type().counted() ? code.adopt(value) : value);
        }
        return ownership.own(values, type);
    }

    private static Leaf asRaw(Leaf leaf) {
        return leaf.type().counted() ? new Leaf(Primitive.UPTR, leaf.offset(), Width.I64) : leaf;
    }

    private void store(Location.Memory slot, Leaf leaf, Instruction value) {
        if (Scalars.isLarge(leaf.type())) {
            largeValues.copy(leaf.type(), start(slot), value);
        } else if (leaf.type() != Primitive.VOID) {
            code.store(leaf.width(), slot.alias(), slot.base(), slot.offset(), value);
        }
    }

    public Instruction address(Location.Memory slot, Type type) {
        if (slot.alias().kind() == Alias.Kind.GLOBAL && type.counted()) {
            emitter.runtime(RuntimeFunction.EXPOSE_GLOBAL, slot.base());
        }
        return start(slot);
    }

    private Instruction start(Location.Memory slot) {
        return slot.offset() == 0 ? slot.base() : code.pure(Op.ADD, slot.base(), code.constant(slot.offset()));
    }

    /** Memory in a frame, or at any other address that no object owns. */
    public Location.Memory at(Instruction address) {
        return new Location.Memory(address, 0, Alias.RAW, code.constant(0));
    }

    public Location.Memory element(Instruction array, Instruction index, Type type) {
        int stride = type.size();
        Instruction distance = Integer.bitCount(stride) == 1
                ? code.pure(Op.SHL, index, code.constant(Integer.numberOfTrailingZeros(stride)))
                : code.pure(Op.MUL, index, code.constant(stride));
        Instruction base = code.pure(Op.ADD, array, distance);
        return new Location.Memory(base, Abi.ARRAY_ELEMENTS.bytes, Alias.element(type.symbol()), array);
    }

    public Location part(Location whole, StructType.Part part) {
        return switch (whole) {
            case Location.Memory slot -> slot.at(part.offset());
            case Location.Stored(Location.Register register) -> part(register, part);
            case Location.Register(Registers registers, var _, Location.Memory copy) ->
                new Location.Stored(new Location.Register(
                        new Registers(Scalars.ofPart(registers.variables(), part)),
                        List.of(),
                        copy == null ? null : copy.at(part.offset())));
            case Location.Fixed(Operand value) -> {
                if (!Scalars.isLarge(part.owner())) {
                    Operand stored = new Operand(Scalars.ofPart(value.words(), part), value.guaranteed());
                    yield new Location.Fixed(forms.unpack(stored, part.type()));
                }
                Location.Memory slot = at(value.value()).at(part.offset());
                yield Scalars.isLarge(part.type())
                        ? new Location.Fixed(Operand.borrowed(List.of(start(slot)), value.guaranteed()))
                        : slot;
            }
        };
    }
}
