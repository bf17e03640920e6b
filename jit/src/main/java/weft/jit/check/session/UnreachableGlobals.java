package weft.jit.check.session;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import weft.jit.check.dependency.ClosureText;
import weft.jit.check.dependency.DependencyGraph;
import weft.jit.check.dependency.Dependent;
import weft.jit.check.dependency.EntryPoints;
import weft.jit.check.dependency.Fact;
import weft.jit.check.dependency.Rebindings;
import weft.jit.check.dependency.Revisions;
import weft.jit.tree.Program;
import weft.jit.types.Global;
import weft.jit.types.Routine;

/** Finds the replaced variables of a session that no code can reach any more, so that what they hold can be released. */
public final class UnreachableGlobals {

    private final EntryPoints entryPoints;
    private final DependencyGraph graph;
    private final Rebindings rebindings;
    private final Revisions revisions;
    private final Program program;

    public UnreachableGlobals(
            EntryPoints entryPoints,
            DependencyGraph graph,
            Rebindings rebindings,
            Revisions revisions,
            Program program) {
        this.entryPoints = entryPoints;
        this.graph = graph;
        this.rebindings = rebindings;
        this.revisions = revisions;
        this.program = program;
    }

    /** @param running whether a call of the routine with a symbol may be under way */
    List<Global> find(Predicate<String> running) {
        List<Global> found = new ArrayList<>();
        for (Global orphan : rebindings.orphans()) {
            Set<Routine> users = new HashSet<>();
            if (!canStart(new Fact.GlobalContents(orphan), users)
                    && users.stream().map(Routine::symbol).noneMatch(running)) {
                found.add(orphan);
            }
        }
        return found;
    }

    /** Whether a new call can lead to code that relies on a fact. Otherwise {@code users} gets all the code that does. */
    private boolean canStart(Fact fact, Set<Routine> users) {

        for (Dependent dependent : graph.of(fact)) {
            if (dependent.subject() instanceof Dependent.Code(Routine routine, ClosureText _)
                    && revisions.isCompiled(dependent)
                    && users.add(routine)
                    && entryPoints.isTarget(routine)
                    && !dependent.isTemporary(program)
                    && (revisions.isCurrent(routine)
                            || revisions.ownerOf(routine) != null
                            || canStart(new Fact.CallTarget(entryPoints.keyOf(routine)), users))) {
                return true;
            }
        }
        return false;
    }
}
