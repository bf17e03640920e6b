package weft.jit.check.program;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;
import weft.jit.check.body.Bodies;
import weft.jit.check.error.Problems;
import weft.jit.check.routine.BodyCache;
import weft.jit.check.routine.Routines;
import weft.jit.check.routine.Use;
import weft.jit.check.scope.Mode;
import weft.jit.check.typing.Types;
import weft.jit.source.CompileError;
import weft.jit.source.Diagnostic;
import weft.jit.source.Span;
import weft.jit.types.Routine;

/** Checks all the routines that some uses lead to, so that an error in a generic can name the use that caused it. */
public final class CallGraph {

    /** The longest chain of generic instances, each needing the next, that is not taken for an endless one. */
    private static final int DEEPEST = 200;

    private static final int MOST_NOTES = 4;

    /** A use, and the one that led to the generic instance in which it stands. */
    private record InstantiationChain(Use use, @Nullable InstantiationChain cause, int depth) {}

    private final Mode mode;
    private final BodyCache bodyCache;
    private final Routines routines;
    private final Bodies bodies;
    private final Inspections inspections;
    private final Redirects redirects;

    public CallGraph(
            Mode mode,
            BodyCache bodyCache,
            Routines routines,
            Bodies bodies,
            Inspections inspections,
            Redirects redirects) {
        this.mode = mode;
        this.bodyCache = bodyCache;
        this.routines = routines;
        this.bodies = bodies;
        this.inspections = inspections;
        this.redirects = redirects;
    }

    /** Checks every routine that these uses lead to. The library's compiled routines were checked when it was built. */
    public void complete(List<Use> roots, Problems problems) {
        SequencedSet<Routine> seen = new LinkedHashSet<>();
        Deque<InstantiationChain> work = new ArrayDeque<>();
        roots.forEach(use -> work.add(new InstantiationChain(use, null, 0)));
        int failures = problems.failures();
        while (!work.isEmpty() && !problems.isFull()) {
            InstantiationChain chain = work.pop();
            Routine routine = chain.use().routine();
            if (!needsChecking(routine) || !seen.add(routine)) {
                continue;
            }
            boolean generic = routines.origin(routine).generic();
            try {
                if (chain.depth() > DEEPEST) {
                    work.clear();
                    throw Types.endless(routine.symbol(), chain.use().span());
                }
                BodyCache.CheckedBody result = bodies.check(routine);
                for (Use use : result.uses().reversed()) {
                    work.push(
                            generic
                                    ? new InstantiationChain(use, chain, chain.depth() + 1)
                                    : new InstantiationChain(use, null, 0));
                }
                inspections.inspect(result.body());
            } catch (CompileError error) {
                problems.add(generic ? explain(error, chain) : error);
                if (chain.depth() > MOST_NOTES) {
                    work.removeIf(waiting -> waiting.depth() > 0);
                }
            }
        }
        if (problems.failures() == failures) {
            seen.forEach(bodyCache::markComplete);
            for (Routine routine : seen.reversed()) {
                if (mode.isSession() && !routine.is(Routine.Trait.LIBRARY)) {
                    redirects.install(routine);
                }
            }
        }
    }

    private boolean needsChecking(Routine routine) {
        if (routine.is(Routine.Trait.EXTERN) || routine.is(Routine.Trait.INTRINSIC) || bodyCache.isComplete(routine)) {
            return false;
        }
        return !routine.is(Routine.Trait.LIBRARY)
                || (routines.origin(routine).generic() && !bodyCache.isCompiled(routine));
    }

    /** Moves errors out of the library's text to the program's, and notes where each generic was instantiated. */
    private CompileError explain(CompileError error, InstantiationChain chain) {
        List<Diagnostic> explained = new ArrayList<>();
        for (Diagnostic original : error.diagnostics()) {
            Diagnostic diagnostic = original;
            for (InstantiationChain at = chain; at != null && diagnostic.notes().size() < MOST_NOTES; at = at.cause()) {
                Span use = at.use().span();
                String instance = at.use().routine().toString();
                if (use.source().library()) {
                    continue;
                }
                if (diagnostic.span().source().library()) {
                    boolean internal = routines.origin(at.use().routine())
                            .scope()
                            .namespace
                            .isInternal();
                    String help = diagnostic.help() == null && !internal ? "this is in " + instance : diagnostic.help();
                    diagnostic = new Diagnostic(use, diagnostic.message()).withHelp(help);
                } else if (at.depth() < MOST_NOTES || chain.depth() < MOST_NOTES) {
                    diagnostic = diagnostic.withNote(use, instance + " is instantiated here");
                }
            }
            explained.add(diagnostic);
        }
        return new CompileError(explained);
    }
}
