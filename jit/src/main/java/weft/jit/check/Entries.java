package weft.jit.check;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import weft.jit.types.FunctionType;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * Where a session's calls go. The routines that can stand in for each other share a key. Callers of any of them call
 * the first that was compiled, their entry, whose first word is redirected to the newest.
 *
 * <p>An entry is never redirected to a body that would break a rule for code that is already compiled, since that code
 * may be running. It keeps its target, the new routine becomes an entry of its own, and the callers go stale.
 */
final class Entries {
    /**
     * @param name a free function's qualified name, or else the symbol of the routine's first version
     * @param fallback the index of the parameter whose default value the routine computes, or {@link #CALL}
     */
    record Key(String name, List<Type> typeArguments, FunctionType type, int fallback) {
        static final int CALL = -1;
    }

    private final World world;
    private final Redefinitions redefinitions;
    private final Map<Routine, Key> keys = new HashMap<>();
    private final Map<String, List<Key>> keysByName = new HashMap<>();
    private final Map<Key, List<Routine>> entries = new HashMap<>();
    private final Map<Key, Routine> newest = new HashMap<>();
    private final Map<Routine, Routine> entryOf = new HashMap<>();
    private final Map<Routine, Routine> targets = new HashMap<>();
    private Map<Routine, Routine> redirects = new LinkedHashMap<>();

    Entries(World world, Redefinitions redefinitions) {
        this.world = world;
        this.redefinitions = redefinitions;
    }

    void beginInput() {
        redirects = new LinkedHashMap<>();
    }

    /** From each entry that this input has redirected since the last call, to its target. */
    Map<Routine, Routine> takeRedirects() {
        Map<Routine, Routine> taken = redirects;
        redirects = new LinkedHashMap<>();
        return taken;
    }

    void setKey(Routine routine, Key key) {
        world.journal.put(keys, routine, key);
    }

    Key keyOf(Routine routine) {
        Key key = keys.get(routine);
        if (key != null) {
            return key;
        }
        Symbol.Function function = world.routines.declared(routine);
        String name = function != null && function.self() == null ? function.qualifiedName() : routine.symbol();
        return new Key(name, routine.typeArguments(), routine.type(), Key.CALL);
    }

    /** Every way in which compiled code calls a free function of this name. */
    List<Key> keysOf(String name) {
        return List.copyOf(keysByName.getOrDefault(name, List.of()));
    }

    Routine entryOf(Routine routine) {
        return entryOf.getOrDefault(routine, routine);
    }

    /** The routine whose body a call of this one runs. */
    Routine reachedBy(Routine routine) {
        return targets.getOrDefault(entryOf(routine), routine);
    }

    /** Whether a call that starts now can run this routine's own body. */
    boolean isTarget(Routine routine) {
        List<Routine> all = entries.get(keyOf(routine));
        return all == null || all.stream().anyMatch(entry -> reachedBy(entry) == routine);
    }

    Routine newest(Key key) {
        return Objects.requireNonNull(newest.get(key));
    }

    boolean isNewest(Routine routine) {
        return newest.getOrDefault(keyOf(routine), routine) == routine;
    }

    /** Makes a routine that has passed every check the one that calls with its key reach. */
    void install(Routine routine) {
        Key key = keyOf(routine);
        Routine previous = newest.get(key);
        if (previous == routine) {
            return;
        }
        if (previous == null) {
            world.journal.add(keysByName, key.name(), key);
        }
        world.journal.put(newest, key, routine);
        boolean joined = false;
        for (Routine entry : entries.getOrDefault(key, List.of())) {
            boolean wasInStep = reachedBy(entry) == previous;
            if (redirect(entry, routine, key)) {
                joined = true;
                world.journal.put(entryOf, routine, entry);
            } else if (wasInStep) {
                redefinitions.leftBehind(entry, key);
            }
        }
        if (!joined) {
            world.journal.add(entries, key, routine);
            world.journal.remove(entryOf, routine);
        }
        if (previous != null) {
            redefinitions.superseded(previous, routine, key);
        }
    }

    private boolean redirect(Routine entry, Routine target, Key key) {
        if (!entry.is(Routine.Trait.PATCHABLE) || entry == target) {
            return false;
        }
        int mark = world.journal.mark();
        world.journal.put(targets, entry, target);
        if (!redefinitions.inspections.stillPass(key)) {
            world.journal.rollBack(mark);
            return false;
        }
        // They are applied in this order, and each step of it has been inspected.
        world.journal.remove(redirects, entry);
        world.journal.put(redirects, entry, target);
        return true;
    }
}
