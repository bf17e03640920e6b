package weft.jit.lower.storage;

import org.jspecify.annotations.Nullable;
import weft.jit.ir.Alias;
import weft.jit.ir.Instruction;
import weft.jit.ir.Variable;
import weft.jit.lower.ownership.OwnedReference;

/** A place whose operands have been evaluated and checked. */
public sealed interface Location {
    /** A variable that never changes. It is {@code owned} unless its value is borrowed or is not counted. */
    record Fixed(
            Instruction value, boolean guaranteed, @Nullable OwnedReference owned) implements Location {}

    /**
     * A variable that only this function's own assignments change. It owns its value, unless its copy does.
     *
     * @param copy a slot that is kept equal to it, holds its count, and is used by no other code
     */
    record Register(
            Variable variable,
            @Nullable OwnedReference owned,
            @Nullable Memory copy) implements Location {}

    /**
     * A slot that any call, and any other processor, may change. It owns its value.
     *
     * @param owner the object that holds it: null for a frame, an immortal one for a global
     */
    record Memory(Instruction base, int offset, Alias alias, Instruction owner) implements Location {}
}
