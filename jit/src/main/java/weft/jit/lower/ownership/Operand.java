package weft.jit.lower.ownership;

import org.jspecify.annotations.Nullable;
import weft.jit.ir.Instruction;

/**
 * A term's value. If it is a reference, it stays alive at least until the end of the statement.
 *
 * @param owned the temporary that keeps it alive, which its last user may consume; null if it is borrowed
 * @param guaranteed whether it stays alive until the end of the current block, with no count of its own
 */
public record Operand(Instruction value, @Nullable OwnedReference owned, boolean guaranteed) {
    /**
     * A number, a constant, or a reference that is borrowed from an owner which cannot change and outlives the block.
     */
    public static Operand guaranteed(Instruction value) {
        return new Operand(value, null, true);
    }

    /** A value that is borrowed for this statement only. */
    public static Operand borrowed(Instruction value) {
        return new Operand(value, null, false);
    }
}
