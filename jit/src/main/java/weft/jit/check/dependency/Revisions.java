package weft.jit.check.dependency;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.check.routine.BodyCache;
import weft.jit.check.routine.Origin;
import weft.jit.check.routine.Routines;
import weft.jit.check.scope.Mode;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.scope.UndoLog;
import weft.jit.check.typing.Types;
import weft.jit.types.DeclaredType;
import weft.jit.types.Routine;
import weft.jit.types.Symbols;

/** The versions of each routine of a session that has been checked again, and which of them the program still uses. */
public final class Revisions {

    private final Mode mode;
    private final UndoLog undoLog;
    private final BodyCache bodyCache;
    private final Routines routines;
    private final EntryPoints entryPoints;
    private final Forwarders forwarders;

    private final Map<Routine, Routine> originals = new HashMap<>();
    private final Map<Routine, List<Routine>> revised = new HashMap<>();
    private final Set<Routine> permanentlyCalled = new HashSet<>();
    private int count;

    public Revisions(
            Mode mode,
            UndoLog undoLog,
            BodyCache bodyCache,
            Routines routines,
            EntryPoints entryPoints,
            Forwarders forwarders) {
        this.mode = mode;
        this.undoLog = undoLog;
        this.bodyCache = bodyCache;
        this.routines = routines;
        this.entryPoints = entryPoints;
        this.forwarders = forwarders;
    }

    /** A new version of a routine, with its key and no body yet. */
    public Routine revise(Routine old) {
        Routine original = originalOf(old);
        Routine revision = old.revised(Symbols.generation(original.symbol(), ++count));
        entryPoints.setKey(revision, entryPoints.keyOf(old));
        undoLog.put(originals, revision, original);
        undoLog.add(revised, original, revision);
        return revision;
    }

    public Routine latestOf(Routine original) {
        return revised.getOrDefault(original, List.of(original)).getLast();
    }

    /** Every routine that has been made from the same text as this one. */
    public List<Routine> versionsOf(Routine routine) {
        Routine original = originalOf(routine);
        List<Routine> all = new ArrayList<>(List.of(original));
        all.addAll(revised.getOrDefault(original, List.of()));
        return all;
    }

    public Routine originalOf(Routine routine) {
        return originals.getOrDefault(routine, routine);
    }

    /** The version of a routine that code in this scope is to call. The library's code is never checked again. */
    public Routine called(Scope from, Routine routine) {
        if (!mode.isSession() || routine.is(Routine.Trait.LIBRARY) || routine.is(Routine.Trait.EXTERN)) {
            return routine;
        }
        if (from.namespace.library) {
            return withPermanentCaller(routine);
        }
        Dependent.relyOn(from, new Fact.CallTarget(entryPoints.keyOf(routine)));
        return latestOf(routine);
    }

    /** Notes a call from code that is never checked again. */
    Routine withPermanentCaller(Routine routine) {
        if (mode.isSession() && !routine.is(Routine.Trait.LIBRARY)) {
            permanentlyCalled.add(originalOf(routine));
        }
        return routine;
    }

    public boolean hasPermanentCaller(Routine routine) {
        return permanentlyCalled.contains(originalOf(routine));
    }

    /** Whether it has code, or will have once this input is compiled. A closure has if the code around it does. */
    public boolean isCompiled(Dependent dependent) {
        return dependent.outermost().subject() instanceof Dependent.Code(Routine routine, ClosureText _)
                && (routine.is(Routine.Trait.CLOSURE) || bodyCache.isCompiled(routine));
    }

    /**
     * Whether it is the newest version of something that the program still defines. A closure counts as defined until
     * {@link LiveClosures} forgets it.
     */
    public boolean isCurrent(Routine routine) {
        if (routine.is(Routine.Trait.CLOSURE)) {
            return routine.is(Routine.Trait.PATCHABLE) && entryPoints.isNewest(routine);
        }
        Origin origin = routines.origin(routine);
        DeclaredType owner = origin.scope().enclosingType();
        Symbol.Function function = origin.function();
        boolean current;
        if (owner != null) {
            Symbol.Generic generic = Objects.requireNonNull(Types.genericOf(owner));
            current = generic.scope().namespace.members.get(generic.name().text()) == generic;
        } else {
            current = function == null ? forwarders.isCurrent(originalOf(routine)) : function.isCurrent();
        }
        return current && latestOf(originalOf(routine)) == routine;
    }

    /** The type of a method or a constructor; else null. */
    public @Nullable DeclaredType ownerOf(Routine routine) {
        return routine.is(Routine.Trait.CLOSURE)
                ? null
                : routines.origin(routine).scope().enclosingType();
    }
}
