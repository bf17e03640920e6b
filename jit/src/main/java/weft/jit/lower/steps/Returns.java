package weft.jit.lower.steps;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Builder;
import weft.jit.ir.Instruction;
import weft.jit.lower.emit.InstructionWords;
import weft.jit.lower.emit.Positions;
import weft.jit.lower.layout.Scalars;
import weft.jit.lower.ownership.CleanUpStack;
import weft.jit.lower.ownership.LargeValues;
import weft.jit.lower.ownership.Operand;
import weft.jit.lower.ownership.OwnedReference;
import weft.jit.lower.ownership.Ownership;
import weft.jit.lower.ownership.Registers;
import weft.jit.lower.storage.Locals;
import weft.jit.lower.storage.Location;
import weft.jit.lower.terms.Evaluator;
import weft.jit.tree.Local;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Lowers returns. Those that have clean-ups to run share one path out. A large result goes to the caller's frame. */
public final class Returns {
    private final Builder code;
    private final Routine routine;
    private final Positions positions;
    private final CleanUpStack cleanUps;
    private final Ownership ownership;
    private final LargeValues largeValues;
    private final InstructionWords instructionWords;
    private final Locals locals;
    private final Evaluator terms;
    private final Type type;
    private final Registers result;
    private CleanUpStack.@Nullable Exit exit;

    public Returns(
            Builder code,
            Routine routine,
            Positions positions,
            CleanUpStack cleanUps,
            Ownership ownership,
            LargeValues largeValues,
            InstructionWords instructionWords,
            Locals locals,
            Evaluator terms) {
        this.code = code;
        this.routine = routine;
        this.positions = positions;
        this.cleanUps = cleanUps;
        this.ownership = ownership;
        this.largeValues = largeValues;
        this.instructionWords = instructionWords;
        this.locals = locals;
        this.terms = terms;
        type = routine.type().result();
        result = Registers.of(Scalars.resultTypes(type));
    }

    public void lower(Step.Return step) {
        Term term = step.value();
        positions.at(step.span());
        if (term == null) {
            returnValue(List.of());
            return;
        }
        Operand operand = terms.evaluate(term);
        positions.at(step.span());
        List<OwnedReference> own = ownedByVariable(term);
        if (own.isEmpty() || !cleanUps.jumpOutMoving(own, () -> returnValue(operand.values()))) {
            returnValue(ownership.consume(operand, type));
        }
    }

    /** A variable that is returned is about to be released, so its counts can go to the caller instead. */
    private List<OwnedReference> ownedByVariable(Term term) {
        Local local = type.holdsReferences() ? Locals.namedBy(term) : null;
        if (local == null) {
            return List.of();
        }
        return switch (locals.locate(local)) {
            case Location.Fixed(Operand value) -> ownsAll(value) ? value.owned() : List.of();
            case Location.Register register -> register.owned();
            case Location.Memory _, Location.Stored _ -> List.of();
        };
    }

    /** A temporary variable may own some of its references and borrow the others. */
    private boolean ownsAll(Operand value) {
        List<Scalars.Leaf> leaves = Scalars.leaves(type);
        for (int i = 0; i < leaves.size(); i++) {
            Operand.Word word = value.words().get(i);
            if (leaves.get(i).type().holdsReferences()
                    && word.owned() == null
                    && !word.value().isConstant()) {
                return false;
            }
        }
        return true;
    }

    /** Ends the body, all of whose clean-ups have been emitted. */
    public void finish() {
        if (type == Primitive.VOID) {
            returnValue(List.of());
        } else if (routine.is(Routine.Trait.WORDS)) {
            returnValue(List.of(instructionWords.result()));
        } else {
            code.unreachable();
        }
        if (exit != null) {
            code.switchTo(exit.destination());
            code.returnValues(result.read(code));
        }
    }

    private void returnValue(List<Instruction> values) {
        if (Scalars.isLarge(type)) {
            largeValues.copy(type, destination(), values.getFirst());
        }
        if (cleanUps.depth() == 0) {
            code.returnValues(values.subList(0, result.variables().size()));
            return;
        }
        if (exit == null) {
            exit = new CleanUpStack.Exit(0, code.newBlock(), carried());
        }
        result.write(code, values);
        cleanUps.jumpOut(exit);
    }

    private List<OwnedReference> carried() {
        return Scalars.isLarge(type) ? ownership.inFrame(destination(), type) : ownership.inRegisters(result, type);
    }

    private Instruction destination() {
        return code.parameter(code.function().parameterTypes().size() - 1);
    }
}
