package weft.jit.lower.ownership;

import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.lower.layout.InertTypes;
import weft.jit.types.Type;

/**
 * Moves counts. A reference that comes with one is a temporary of its statement, and is released at the end of that
 * unless something consumes it first.
 */
public final class Ownership {
    private final Builder code;
    private final CleanUpStack cleanUps;

    public Ownership(Builder code, CleanUpStack cleanUps) {
        this.code = code;
        this.cleanUps = cleanUps;
    }

    /** Makes a temporary of a value that comes with a count. */
    public Operand own(Instruction value, Type type) {
        if (!type.counted() || value.op().isFloating()) {
            return Operand.guaranteed(value);
        }
        OwnedReference owned = OwnedReference.of(code, type, value);
        cleanUps.push(owned);
        return new Operand(value, owned, false);
    }

    /**
     * Answers the value with a count: the temporary's own, or else a new one. The caller must pass it on before
     * anything can unwind.
     */
    public Instruction consume(Operand operand, Type type) {
        if (type.counted()) {
            consume(operand);
        }
        return operand.value();
    }

    public void consume(Operand reference) {
        OwnedReference owned = reference.owned();
        if (owned != null) {
            cleanUps.remove(owned);
        } else if (!reference.value().op().isFloating()) {
            code.retain(reference.value());
        }
    }

    /** Releases a reference whose count is not on the clean-up stack. */
    public void release(Instruction reference, Type type) {
        cleanUps.release(reference, InertTypes.isInert(type));
    }
}
