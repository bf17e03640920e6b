package weft.jit.lower.steps;

import org.jspecify.annotations.Nullable;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.ir.Variable;
import weft.jit.lower.emit.InstructionWords;
import weft.jit.lower.emit.Positions;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.ownership.CleanUpStack;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.ownership.OwnedReference;
import weft.jit.lower.ownership.Ownership;
import weft.jit.lower.storage.Locals;
import weft.jit.lower.storage.Location;
import weft.jit.lower.terms.Evaluator;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Lowers returns. Those that have clean-ups to run share one path out. */
public final class Returns {
    private final Builder code;
    private final Routine routine;
    private final Positions positions;
    private final CleanUpStack cleanUps;
    private final Ownership ownership;
    private final InstructionWords instructionWords;
    private final Locals locals;
    private final Evaluator terms;
    private final Type type;
    private final Variable result;
    private CleanUpStack.@Nullable Exit exit;

    public Returns(
            Builder code,
            Routine routine,
            Positions positions,
            CleanUpStack cleanUps,
            Ownership ownership,
            InstructionWords instructionWords,
            Locals locals,
            Evaluator terms) {
        this.code = code;
        this.routine = routine;
        this.positions = positions;
        this.cleanUps = cleanUps;
        this.ownership = ownership;
        this.instructionWords = instructionWords;
        this.locals = locals;
        this.terms = terms;
        type = routine.type().result();
        result = new Variable(Scalars.valueType(type));
    }

    public void lower(Step.Return step) {
        Term term = step.value();
        positions.at(step.span());
        if (term == null) {
            returnValue(code.constant(0));
            return;
        }
        Operand operand = terms.evaluate(term);
        positions.at(step.span());
        OwnedReference own = ownedByVariable(term);
        if (own == null || !cleanUps.jumpOutMoving(own, () -> returnValue(operand.value()))) {
            returnValue(ownership.consume(operand, type));
        }
    }

    /** A variable that is returned is about to be released, so its count can go to the caller instead. */
    private @Nullable OwnedReference ownedByVariable(Term term) {
        Local local = type.counted() ? Locals.namedBy(term) : null;
        if (local == null) {
            return null;
        }
        return switch (locals.locate(local)) {
            case Location.Fixed fixed -> fixed.owned();
            case Location.Register register -> register.owned();
            case Location.Memory _ -> null;
        };
    }

    /** Ends the body, all of whose clean-ups have been emitted. */
    public void finish() {
        if (type == Primitive.VOID) {
            returnValue(code.constant(0));
        } else if (routine.is(Routine.Trait.WORDS)) {
            returnValue(instructionWords.result());
        } else {
            code.unreachable();
        }
        if (exit != null) {
            code.switchTo(exit.destination());
            emitReturn(code.read(result));
        }
    }

    private void returnValue(Instruction value) {
        if (cleanUps.depth() == 0) {
            emitReturn(value);
            return;
        }
        if (exit == null) {
            exit = new CleanUpStack.Exit(
                    0, code.newBlock(), type.counted() ? OwnedReference.inVariable(code, type, result) : null);
        }
        code.write(result, value);
        cleanUps.jumpOut(exit);
    }

    private void emitReturn(Instruction value) {
        if (type == Primitive.VOID) {
            code.returnVoid();
        } else {
            code.returnValue(value);
        }
    }
}
