package weft.jit.opt.ownership;

import weft.jit.ir.Instruction;
import weft.jit.opt.analysis.Values;

/** Tells which of a function's references may depend on which others to stay alive. */
final class Owners {
    private Owners() {}

    /** The value itself, or for a payload or a capture the outermost variant or closure that it was read from. */
    static Instruction ownerOf(Instruction value) {
        Instruction owner = value;
        while (Values.isImmutableLoad(owner)) {
            owner = owner.operand(0);
        }
        return owner;
    }

    /**
     * Whether the value arrives with a count of its own, or outlives the function, and takes over no other value's count.
     * Two such values may be one object, but releasing one of them cannot use up the other's count. A phi is not
     * independent, since it may be any of its inputs. Nor is a {@code make}, which holds its operands.
     */
    static boolean isIndependent(Instruction value) {
        return switch (value.op()) {
            case PARAMETER, CALL, CALL_INDIRECT, RESULT, LOAD_REF, SWAP_REF, NEW, ADOPT, VIEW, ADDRESS, CONSTANT ->
                true;
            default -> false;
        };
    }

    /** Whether a count on {@code value} may be all that keeps {@code owner} alive. */
    static boolean maySustain(Instruction value, Instruction owner) {
        Instruction other = ownerOf(value);
        return other == owner || !isIndependent(other) || !isIndependent(owner);
    }
}
