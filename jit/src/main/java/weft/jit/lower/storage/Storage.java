package weft.jit.lower.storage;

import weft.jit.abi.Abi;
import weft.jit.abi.RuntimeFunction;
import weft.jit.ir.Alias;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.Width;
import weft.jit.lower.emit.CallEmitter;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.ownership.Ownership;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/**
 * Loads from and stores to {@linkplain Location locations}.
 *
 * <p>A reference that is read from memory needs a count, since any call may empty the slot. But an object's memory
 * stays intact until the next call, check or release, so a reference that is used at once is only {@linkplain #borrow
 * borrowed}: {@code table[i].size} counts nothing.
 */
public final class Storage {
    private final Builder code;
    private final Ownership ownership;
    private final CallEmitter emitter;

    public Storage(Builder code, Ownership ownership, CallEmitter emitter) {
        this.code = code;
        this.ownership = ownership;
        this.emitter = emitter;
    }

    /** The value, which stays alive until the end of the statement. */
    public Operand read(Location location, Type type) {
        if (location instanceof Location.Memory slot && type.counted()) {
            return ownership.own(code.loadReference(slot.alias(), slot.base(), slot.offset()), type);
        }
        return new Operand(
                borrow(location, type), null, location instanceof Location.Fixed fixed && fixed.guaranteed());
    }

    /** The value, which stays alive only until the next call, check or release. */
    public Instruction borrow(Location location, Type type) {
        return switch (location) {
            case Location.Fixed fixed -> fixed.value();
            case Location.Register register -> code.read(register.variable());
            case Location.Memory slot ->
                type == Primitive.VOID
                        ? code.constant(0)
                        : code.load(Scalars.width(type), slot.alias(), slot.base(), slot.offset());
        };
    }

    /** @param midStatement whether terms that were evaluated earlier may still be borrowing the old value */
    public void write(Location location, Type type, Operand operand, boolean midStatement) {
        Instruction value = ownership.consume(operand, type);
        Instruction old = code.constant(0);
        switch (location) {
            case Location.Fixed _ -> throw new IllegalStateException("a variable is not marked as reassigned");
            case Location.Register register -> {
                if (type.counted()) {
                    old = code.read(register.variable());
                }
                code.write(register.variable(), value);
                Location.Memory copy = register.copy();
                if (copy != null) {
                    code.take(copy.base(), old);
                    code.store(Width.REF, copy.alias(), copy.base(), copy.offset(), value);
                }
            }
            case Location.Memory slot -> {
                if (type.counted()) {
                    old = code.swapReference(slot.alias(), slot.base(), slot.offset(), value, slot.owner());
                } else if (type != Primitive.VOID) {
                    code.store(Scalars.width(type), slot.alias(), slot.base(), slot.offset(), value);
                }
            }
        }
        if (midStatement && location instanceof Location.Register) {
            ownership.own(old, type);
        } else if (type.counted()) {
            ownership.release(old, type);
        }
    }

    public Instruction address(Location.Memory slot, Type type) {
        if (slot.alias().kind() == Alias.Kind.GLOBAL && type.counted()) {
            emitter.runtime(RuntimeFunction.EXPOSE_GLOBAL, slot.base());
        }
        return slot.offset() == 0 ? slot.base() : code.pure(Op.ADD, slot.base(), code.constant(slot.offset()));
    }

    public Location.Memory element(Instruction array, Instruction index, Type type) {
        Instruction shift = code.constant(Integer.numberOfTrailingZeros(Math.max(1, type.size())));
        Instruction base = code.pure(Op.ADD, array, code.pure(Op.SHL, index, shift));
        return new Location.Memory(base, Abi.ARRAY_ELEMENTS.bytes, Alias.element(type.symbol()), array);
    }
}
