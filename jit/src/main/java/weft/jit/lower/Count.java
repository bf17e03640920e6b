package weft.jit.lower;

import org.jspecify.annotations.Nullable;
import weft.jit.ir.Alias;
import weft.jit.ir.Block;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.ValueType;
import weft.jit.ir.Variable;
import weft.jit.ir.Width;
import weft.jit.types.Type;

/** One count that the function holds, and where the reference that carries it is to be found. */
final class Count implements Scopes.Duty {
    private final boolean inert;
    private final Block takenIn;
    private final boolean inSlot;
    private final Instruction value;
    private @Nullable Variable variable;

    private Count(Builder code, boolean inert, Instruction value, boolean inSlot, @Nullable Variable variable) {
        this.inert = inert;
        this.takenIn = code.currentBlock();
        this.value = value;
        this.inSlot = inSlot;
        this.variable = variable;
    }

    static Count of(Builder code, Type type, Instruction reference) {
        return new Count(code, Layouts.isInert(type), reference, false, null);
    }

    /** The count on whatever the variable holds when the time comes. */
    static Count inVariable(Builder code, Type type, Variable variable) {
        return new Count(code, Layouts.isInert(type), code.constant(0), false, variable);
    }

    /** The count on whatever the frame slot holds when the time comes. */
    static Count inSlot(Builder code, Type type, Instruction slot) {
        return new Count(code, Layouts.isInert(type), slot, true, null);
    }

    /** Whether nobody can tell when it is dropped. */
    boolean isInert() {
        return inert;
    }

    /** Makes the reference null on those paths from the end of {@code fork} that do not take the count. */
    void makeOptional(Builder code, Block fork) {
        if (variable == null) {
            variable = new Variable(ValueType.REF);
            code.writeAtEnd(variable, takenIn, value);
        }
        if (fork != takenIn) {
            code.writeAtEnd(variable, fork, code.constant(0));
        }
    }

    /** The reference, for the caller to release. */
    Instruction reference(Builder code) {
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
