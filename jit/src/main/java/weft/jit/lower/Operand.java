package weft.jit.lower;

import org.jspecify.annotations.Nullable;
import weft.jit.ir.Instruction;

/**
 * A term's value. A reference among these stays alive at least until the end of the statement.
 *
 * @param count the temporary's count, which whoever uses the value last may take over; null if it is borrowed
 * @param lasting whether it stays alive until the end of the current block, with no count of its own
 */
record Operand(Instruction value, @Nullable Count count, boolean lasting) {
    /** A scalar, a constant, or a reference from an owner that cannot change and outlives the block. */
    static Operand lasting(Instruction value) {
        return new Operand(value, null, true);
    }

    static Operand borrowed(Instruction value) {
        return new Operand(value, null, false);
    }
}
