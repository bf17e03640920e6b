package weft.jit.check.program;

import java.util.LinkedHashMap;
import java.util.Map;
import weft.jit.check.dependency.CallKey;
import weft.jit.check.dependency.Changes;
import weft.jit.check.dependency.EntryPoints;
import weft.jit.check.dependency.Fact;
import weft.jit.check.dependency.Report;
import weft.jit.check.dependency.Revisions;
import weft.jit.check.routine.ClassTables;
import weft.jit.check.routine.Routines;
import weft.jit.check.scope.Symbol;
import weft.jit.check.scope.UndoLog;
import weft.jit.tree.Program;
import weft.jit.types.ClassType;
import weft.jit.types.DeclaredType;
import weft.jit.types.Routine;

/**
 * Redirects a session's entry points to the newest code.
 *
 * <p>An entry point is never redirected to a body that would break a rule for code that is already compiled, since that
 * code may be running. It keeps its target, the new routine becomes an entry point of its own, and the callers are
 * checked again.
 */
public final class Redirects {

    private final UndoLog undoLog;
    private final ClassTables classTables;
    private final Routines routines;
    private final Changes changes;
    private final EntryPoints entryPoints;
    private final Report report;
    private final Revisions revisions;
    private final Inspections inspections;

    private Map<Routine, Routine> redirects = new LinkedHashMap<>();

    public Redirects(
            UndoLog undoLog,
            ClassTables classTables,
            Routines routines,
            Changes changes,
            EntryPoints entryPoints,
            Report report,
            Revisions revisions,
            Inspections inspections) {
        this.undoLog = undoLog;
        this.classTables = classTables;
        this.routines = routines;
        this.changes = changes;
        this.entryPoints = entryPoints;
        this.report = report;
        this.revisions = revisions;
        this.inspections = inspections;
    }

    public void beginInput() {
        redirects = new LinkedHashMap<>();
    }

    /** From each entry that this input has redirected since the last call, to its target. */
    public Map<Routine, Routine> takeRedirects() {
        Map<Routine, Routine> taken = redirects;
        redirects = new LinkedHashMap<>();
        return taken;
    }

    /** Makes a routine that has passed every check the one that calls with its key reach. */
    public void install(Routine routine) {
        CallKey key = entryPoints.keyOf(routine);
        Routine previous = entryPoints.makeNewest(key, routine);
        if (previous == routine) {
            return;
        }
        boolean joined = false;
        for (Routine entry : entryPoints.withKey(key)) {
            boolean wasInStep = entryPoints.reachedBy(entry) == previous;
            if (redirect(entry, routine, key)) {
                joined = true;
                entryPoints.setEntryOf(routine, entry);
            } else if (wasInStep) {
                noteNotRedirected(entry, key);
            }
        }
        if (!joined) {
            entryPoints.add(key, routine);
        }
        if (previous != null) {
            superseded(previous, routine, key);
        }
    }

    private boolean redirect(Routine entry, Routine target, CallKey key) {
        if (!entry.is(Routine.Trait.PATCHABLE) || entry == target) {
            return false;
        }
        int mark = undoLog.mark();
        entryPoints.setTarget(entry, target);
        if (!inspections.stillPass(key)) {
            undoLog.rollBack(mark);
            return false;
        }
        // They are applied in this order, and each step of it has been inspected.
        undoLog.remove(redirects, entry);
        undoLog.put(redirects, entry, target);
        return true;
    }

    private void superseded(Routine previous, Routine routine, CallKey key) {
        changes.touched(new Fact.CalleeBody(key));
        Symbol.Function was = routines.declared(previous);
        Symbol.Function now = routines.declared(routine);
        if (was != null && (now == null || now.decl() != was.decl())) {
            revisions.versionsOf(previous).forEach(report::outdate);
        }
    }

    private void noteNotRedirected(Routine entry, CallKey key) {
        changes.changed(new Fact.CallTarget(key));
        if (hasUnrevisableCallers(entry)) {
            report.say(entry.toString(), "keeps the old definitions in virtual calls, and where the library calls it");
        }
    }

    /** Whether a method has callers that cannot be compiled again: its class's tables, or the library's code. */
    private boolean hasUnrevisableCallers(Routine routine) {
        Routine original = revisions.originalOf(routine);
        DeclaredType owner = revisions.ownerOf(original);
        if (owner == null) {
            return false;
        }
        return revisions.hasPermanentCaller(original)
                || (owner instanceof ClassType object
                        && object.descendants().stream()
                                .map(classTables::virtualTables)
                                .anyMatch(tables -> holds(tables, original)));
    }

    private static boolean holds(Program.VirtualTables tables, Routine method) {
        return tables.virtuals().contains(method)
                || tables.interfaces().stream().anyMatch(table -> table.contains(method))
                || method == tables.dispose()
                || method == tables.toStr();
    }
}
