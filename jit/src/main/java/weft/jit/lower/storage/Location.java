package weft.jit.lower.storage;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Alias;
import weft.jit.ir.Instruction;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.ownership.OwnedReference;
import weft.jit.lower.ownership.Registers;

/** A place whose operands have been evaluated and checked. */
public sealed interface Location {
    /** A variable that never changes. */
    record Fixed(Operand value) implements Location {}

    /**
     * A variable that only this function's own assignments change. It owns its value, unless its copy does.
     *
     * @param copy a slot whose references are kept equal to its own, holds their counts, and is used by no other code
     */
    record Register(
            Registers registers,
            List<OwnedReference> owned,
            @Nullable Memory copy) implements Location {}

    /** Registers that hold a value as memory would: those of a struct's part, or of a global that is copied to its cell. */
    record Stored(Register register) implements Location {}

    /**
     * A slot that any call, and any other processor, may change. It owns its value.
     *
     * @param whole the class of the variable, field or element that it is, or is a part of
     * @param owner the object that holds it: null for a frame, an immortal one for a global
     * @param offsetInWhole from the start of that variable, field or element
     */
    record Memory(Instruction base, int offset, Alias whole, Instruction owner, int offsetInWhole) implements Location {
        public Memory(Instruction base, int offset, Alias whole, Instruction owner) {
            this(base, offset, whole, owner, 0);
        }

        /** The part that starts this many bytes in. */
        public Memory at(int bytes) {
            return bytes == 0 ? this : new Memory(base, offset + bytes, whole, owner, offsetInWhole + bytes);
        }

        /** Each leaf of a struct has a class of its own, as each field of an object has. */
        public Alias alias() {
            return offsetInWhole == 0 || whole.name().isEmpty()
                    ? whole
                    : new Alias(whole.kind(), whole.name() + "+" + offsetInWhole, whole.fixed());
        }
    }
}
