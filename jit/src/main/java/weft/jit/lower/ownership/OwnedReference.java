package weft.jit.lower.ownership;

import org.jspecify.annotations.Nullable;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.ir.Width;
import weft.jit.lower.layout.InertTypes;
import weft.jit.types.Type;

/** A reference on which the function holds a count, and where to find it when it is to be released. */
public final class OwnedReference implements CleanUpStack.CleanUp {
    private final boolean inert;
    private final Block definedIn;
    private final boolean inSlot;
    private final Instruction value;
    private @Nullable Variable variable;

    private OwnedReference(
            Builder code, boolean inert, Instruction value, boolean inSlot, @Nullable Variable variable) {
        this.inert = inert;
        this.definedIn = code.currentBlock();
        this.value = value;
        this.inSlot = inSlot;
        this.variable = variable;
    }

    public static OwnedReference of(Builder code, Type type, Instruction reference) {
        return new OwnedReference(code, InertTypes.isInert(type), reference, false, null);
    }

    /** Whatever the variable holds at the time of the release. */
    public static OwnedReference inVariable(Builder code, Type type, Variable variable) {
        return new OwnedReference(code, InertTypes.isInert(type), code.constant(0), false, variable);
    }

    /** Whatever the frame slot holds at the time of the release. */
    public static OwnedReference inSlot(Builder code, Type type, Instruction slot) {
        return new OwnedReference(code, InertTypes.isInert(type), slot, true, null);
    }

    /** Whether its type is {@linkplain InertTypes inert}. */
    public boolean isInert() {
        return inert;
    }

    /** Makes the reference null on those paths from the end of {@code fork} that never come to own it. */
    void makeConditional(Builder code, Block fork) {
        if (variable == null) {
            variable = new Variable(ValueType.REF);
            code.writeAtEnd(variable, definedIn, value);
        }
        if (fork != definedIn) {
            code.writeAtEnd(variable, fork, code.constant(0));
        }
    }

    /** The reference, for the caller to release. */
    public Instruction reference(Builder code) {
        if (variable != null) {
            return code.read(variable);
        }
        if (!inSlot) {
            return value;
        }
        Instruction held = code.load(Width.REF, Alias.RAW, value, 0);
        code.take(value, held);
        return held;
    }
}
