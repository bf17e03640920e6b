package weft.jit.check.routine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.jit.check.scope.UndoLog;
import weft.jit.tree.Body;
import weft.jit.tree.StackRules;
import weft.jit.types.Routine;

/** The bodies that have been checked, and which routines have been checked with all that they call. */
public final class BodyCache {
    /** A checked body, and each place where it needs another routine. */
    public record CheckedBody(Body body, List<Use> uses) {}

    private final UndoLog undoLog;

    private final Map<Routine, CheckedBody> checked = new HashMap<>();
    private final Map<Routine, Boolean> complete = new HashMap<>();
    private Predicate<String> precompiled = _ -> false;

    public BodyCache(UndoLog undoLog) {
        this.undoLog = undoLog;
    }

    public void setPrecompiled(Predicate<String> symbols) {
        precompiled = symbols;
    }

    /** Null for a routine with no body, or one that nothing has needed to check. */
    public @Nullable CheckedBody find(Routine routine) {
        return checked.get(routine);
    }

    /**
     * Every body comes through here, so this is where its calls of system-stack code are checked. The library's bodies stay,
     * even if the input that needed them is rolled back.
     */
    public CheckedBody add(Body body, List<Use> uses) {
        for (Use use : uses) {
            if (use.routine().is(Routine.Trait.SYSTEM_STACK)) {
                StackRules.checkCalls(body);
                break;
            }
        }
        CheckedBody result = new CheckedBody(body, uses);
        if (isProgramCode(body.routine())) {
            undoLog.put(checked, body.routine(), result);
        } else {
            checked.put(body.routine(), result);
        }
        return result;
    }

    /** A function value's body is marked as the library's only to keep it out of backtraces. */
    public static boolean isProgramCode(Routine routine) {
        return !routine.is(Routine.Trait.LIBRARY) || routine.is(Routine.Trait.PATCHABLE);
    }

    /** Notes that a routine and all that it leads to have passed every check. */
    public void markComplete(Routine routine) {
        undoLog.put(complete, routine, true);
    }

    /** Whether it has code, or will have when it is first called. */
    public boolean isCompiled(Routine routine) {
        return complete.containsKey(routine) || precompiled.test(routine.symbol());
    }

    public boolean isComplete(Routine routine) {
        return complete.containsKey(routine);
    }

    /** Makes a routine that has no code yet be checked again. */
    public void discard(Routine routine) {
        undoLog.remove(checked, routine);
    }

    /** No roll-back undoes this. */
    public void forget(Routine routine) {
        checked.remove(routine);
        complete.remove(routine);
    }
}
