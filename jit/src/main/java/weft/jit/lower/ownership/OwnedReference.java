package weft.jit.lower.ownership;

import org.jspecify.annotations.Nullable;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.ir.Width;

/**
 * A reference on which the function holds a count, and where to find it when it is to be released. The address of a
 * large value stands for all the references in that value.
 */
public final class OwnedReference implements CleanUpStack.CleanUp {
    /** How it is released. */
    sealed interface Release {
        /** @param inert whether its type is {@linkplain weft.jit.lower.layout.InertTypes inert} */
        record One(boolean inert) implements Release {}

        record Large(Instruction descriptor) implements Release {}
    }

    private static final int NOT_IN_SLOT = -1;

    private final Release release;
    private final Block definedIn;
    private final Instruction value;
    private final int offsetInSlot;
    private @Nullable Variable variable;

    private OwnedReference(
            Builder code, Release release, Instruction value, int offsetInSlot, @Nullable Variable variable) {
        this.release = release;
        this.definedIn = code.currentBlock();
        this.value = value;
        this.offsetInSlot = offsetInSlot;
        this.variable = variable;
    }

    static OwnedReference of(Builder code, Release release, Instruction reference) {
        return new OwnedReference(code, release, reference, NOT_IN_SLOT, null);
    }

    /** Whatever the variable holds at the time of the release. */
    static OwnedReference inVariable(Builder code, Release release, Variable variable) {
        return new OwnedReference(code, release, code.constant(0), NOT_IN_SLOT, variable);
    }

    /** Whatever the frame slot holds at that offset at the time of the release. */
    static OwnedReference inSlot(Builder code, Release release, Instruction slot, int offset) {
        return new OwnedReference(code, release, slot, offset, null);
    }

    Release release() {
        return release;
    }

    /** Whether it is one reference, of an {@linkplain weft.jit.lower.layout.InertTypes inert} type. */
    public boolean isInert() {
        return release instanceof Release.One(boolean inert) && inert;
    }

    /** Makes the reference null on those paths from the end of {@code fork} that never come to own it. */
    void makeConditional(Builder code, Block fork) {
        if (variable == null) {
            variable = new Variable(release instanceof Release.Large ? ValueType.I64 : ValueType.REF);
            code.writeAtEnd(variable, definedIn, value);
        }
        if (fork != definedIn) {
            code.writeAtEnd(variable, fork, code.constant(0));
        }
    }

    /** The reference, for the caller to release. */
    Instruction reference(Builder code) {
        if (variable != null) {
            return code.read(variable);
        }
        if (offsetInSlot == NOT_IN_SLOT) {
            return value;
        }
        Instruction held = code.load(Width.REF, Alias.RAW, value, offsetInSlot);
        code.take(value, offsetInSlot, held);
        return held;
    }
}
