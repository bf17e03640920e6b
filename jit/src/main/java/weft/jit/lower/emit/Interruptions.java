package weft.jit.lower.emit;

import org.jspecify.annotations.Nullable;
import weft.jit.ir.Interruption;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.Global;
import weft.jit.types.Routine;

/**
 * Decides how each call and loop of one routine may be interrupted. Inside the library the only question is whether a
 * cancellation may pass. Whether the cycle collector may run a {@code dispose} there depends on the program's call into
 * the library.
 */
public final class Interruptions {
    private final Routine routine;
    private final boolean inLibrary;

    /** What is allowed inside the statement that is being lowered. */
    private Interruption inner = Interruption.ANY;

    /** The call that is the whole of that statement, and so leaves nothing to store. */
    private @Nullable Term outermost;

    public Interruptions(Routine routine) {
        this.routine = routine;
        inLibrary = routine.is(Routine.Trait.LIBRARY);
    }

    /** Lowers a statement by running {@code lowering}. */
    public void during(Step statement, Runnable lowering) {
        if (inLibrary || inner != Interruption.ANY || !mayStoreAfterCall(statement)) {
            lowering.run();
            return;
        }
        inner = Interruption.MID_STATEMENT;
        outermost = statement instanceof Step.Evaluate(Term value) ? value : null;
        lowering.run();
        inner = Interruption.ANY;
    }

    /** As in {@code total += f();} and {@code counts.put(k, counts.at(k) + f());}. */
    private static boolean mayStoreAfterCall(Step statement) {
        return switch (statement) {
            case Step.Assign assign -> isMemory(assign.place());
            case Step.Update update -> isMemory(update.place());
            case Step.Evaluate(Term value) -> !isOnRawRecord(value);
            default -> false;
        };
    }

    private static boolean isMemory(Place place) {
        return switch (place) {
            case Place.OfLocal(Local local) -> local.ref() || local.captured();
            case Place.OfGlobal(Global global) -> global.needsCell();
            case Place.OfField _, Place.OfElement _ -> true;
            case Place.OfPart part -> isMemory(part.whole());
        };
    }

    /**
     * A module's template calls methods of the runtime's raw records, and no {@code dispose} can see what those store.
     */
    private static boolean isOnRawRecord(Term term) {
        return term instanceof Term.Call call
                && !call.arguments().isEmpty()
                && call.arguments().getFirst().type() instanceof ClassType receiver
                && !receiver.counted();
    }

    Interruption ofLoop() {
        return inLibrary && !routine.is(Routine.Trait.INTERRUPTIBLE) ? Interruption.NONE : inner;
    }

    /** For a call of a function value, a virtual method or one of the program's own functions. */
    public Interruption ofCall(Term call) {
        return call == outermost ? Interruption.ANY : inner;
    }

    public Interruption ofDirectCall(Term.Call call) {
        Routine callee = call.routine();
        if (!callee.is(Routine.Trait.LIBRARY)) {
            return ofCall(call);
        }
        if (inLibrary) {
            return callee.is(Routine.Trait.INTERRUPTIBLE) ? Interruption.ANY : Interruption.NONE;
        }
        return callee.is(Routine.Trait.REENTRANT) ? ofCall(call) : Interruption.CANCELLATION;
    }

    /** For an allocation, or another call of the runtime that the source does not name. */
    public Interruption ofRuntimeCall() {
        return inLibrary ? Interruption.NONE : Interruption.MID_STATEMENT;
    }
}
