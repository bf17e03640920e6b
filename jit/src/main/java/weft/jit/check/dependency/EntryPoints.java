package weft.jit.check.dependency;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.jit.check.routine.Routines;
import weft.jit.check.scope.Symbol;
import weft.jit.check.scope.UndoLog;
import weft.jit.types.Routine;

/**
 * Where a session's calls go. The routines that can stand in for each other share a {@link CallKey}. Callers of any of
 * them call the first that was compiled, their entry point, whose first instruction is redirected to the newest.
 */
public final class EntryPoints {

    private final UndoLog undoLog;
    private final Routines routines;

    private final Map<Routine, CallKey> keys = new HashMap<>();
    private final Map<String, List<CallKey>> keysByName = new HashMap<>();
    private final Map<CallKey, List<Routine>> entries = new HashMap<>();
    private final Map<CallKey, Routine> newest = new HashMap<>();
    private final Map<Routine, Routine> entryOf = new HashMap<>();
    private final Map<Routine, Routine> targets = new HashMap<>();

    public EntryPoints(UndoLog undoLog, Routines routines) {
        this.undoLog = undoLog;
        this.routines = routines;
    }

    void setKey(Routine routine, CallKey key) {
        undoLog.put(keys, routine, key);
    }

    public CallKey keyOf(Routine routine) {
        CallKey key = keys.get(routine);
        if (key != null) {
            return key;
        }
        Symbol.Function function = routines.declared(routine);
        String name = function != null && function.self() == null ? function.qualifiedName() : routine.symbol();
        return new CallKey(name, routine.typeArguments(), routine.type(), CallKey.CALL);
    }

    /** Every way in which compiled code calls a free function of this name. */
    public List<CallKey> keysOf(String name) {
        return List.copyOf(keysByName.getOrDefault(name, List.of()));
    }

    public Routine entryOf(Routine routine) {
        return entryOf.getOrDefault(routine, routine);
    }

    /** The routine whose body a call of this one runs. */
    public Routine reachedBy(Routine routine) {
        return targets.getOrDefault(entryOf(routine), routine);
    }

    /** Whether a call that starts now can run this routine's own body. */
    public boolean isTarget(Routine routine) {
        List<Routine> all = entries.get(keyOf(routine));
        return all == null || all.stream().anyMatch(entry -> reachedBy(entry) == routine);
    }

    public Routine newest(CallKey key) {
        return Objects.requireNonNull(newest.get(key));
    }

    public boolean isNewest(Routine routine) {
        return newest.getOrDefault(keyOf(routine), routine) == routine;
    }

    /** Returns the routine that was the newest with this key, if any. */
    public @Nullable Routine makeNewest(CallKey key, Routine routine) {
        Routine previous = newest.get(key);
        if (previous == null) {
            undoLog.add(keysByName, key.name(), key);
        }
        if (previous != routine) {
            undoLog.put(newest, key, routine);
        }
        return previous;
    }

    /** The entry points with this key, the oldest first. */
    public List<Routine> withKey(CallKey key) {
        return entries.getOrDefault(key, List.of());
    }

    /** Makes a routine an entry point of its own. */
    public void add(CallKey key, Routine routine) {
        undoLog.add(entries, key, routine);
        undoLog.remove(entryOf, routine);
    }

    public void setEntryOf(Routine routine, Routine entry) {
        undoLog.put(entryOf, routine, entry);
    }

    public void setTarget(Routine entry, Routine target) {
        undoLog.put(targets, entry, target);
    }
}
