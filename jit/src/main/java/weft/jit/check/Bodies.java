package weft.jit.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.jit.escape.Escapes;
import weft.jit.hooks.TreePass;
import weft.jit.source.CompileError;
import weft.jit.source.Diagnostic;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.StackRules;
import weft.jit.tree.Walk;
import weft.jit.types.Routine;

/** Checks each routine's body once, and follows calls so that an error in a generic names the use that caused it. */
final class Bodies {
    /** How many instances of generics may each need the next before that counts as endless. */
    private static final int DEEPEST = 200;

    private static final int MOST_NOTES = 4;

    /** A checked body, and each place where it needs another routine. */
    record CheckedBody(Body body, List<Use> uses) {}

    record Use(Routine routine, Span span) {}

    /** A use, and the one that led to the generic instance in which it stands. */
    private record Trail(Use use, @Nullable Trail cause, int depth) {}

    private final World world;
    private final Map<Routine, CheckedBody> checked = new HashMap<>();
    private final Map<Routine, Boolean> complete = new HashMap<>();
    private Predicate<String> precompiled = _ -> false;

    /** While the rules over typed trees run in a session, what they are to see. */
    private Inspections.@Nullable View view;

    Bodies(World world) {
        this.world = world;
    }

    void setPrecompiled(Predicate<String> symbols) {
        precompiled = symbols;
    }

    /** The body that a call of a routine runs, as far as whoever asks is concerned. */
    Body of(Routine routine) {
        return view == null || !isProgramCode(routine) ? own(routine) : view.bodyOf(routine);
    }

    /** A routine's own body, even if its calls are now redirected. */
    Body own(Routine routine) {
        return check(routine).body();
    }

    List<Use> usesOf(Routine routine) {
        return check(routine).uses();
    }

    /** Whether it has code, or will have when it is first called. */
    boolean isCompiled(Routine routine) {
        return complete.containsKey(routine) || precompiled.test(routine.symbol());
    }

    /** A function value's body is marked as the library's only to keep it out of backtraces. */
    private static boolean isProgramCode(Routine routine) {
        return !routine.is(Routine.Trait.LIBRARY) || routine.is(Routine.Trait.PATCHABLE);
    }

    /** Null for a routine with no body, or one of the library's that nothing has needed to check. */
    @Nullable
    Body ifChecked(Routine routine) {
        CheckedBody known = checked.get(routine);
        return known == null ? null : known.body();
    }

    /** Keeps a body that was checked as part of another: a closure's, or an entry's. */
    void add(Body body, List<Use> uses) {
        remember(new CheckedBody(body, uses));
    }

    /** Makes a routine that has no code yet be checked again. */
    void discard(Routine routine) {
        world.journal.remove(checked, routine);
    }

    void forget(Routine routine) {
        world.redefinitions.reliances.forget(routine);
        world.redefinitions.closures.forget(routine);
        checked.remove(routine);
        complete.remove(routine);
    }

    private void remember(CheckedBody result) {
        Routine routine = result.body().routine();
        for (Use use : result.uses()) {
            if (use.routine().is(Routine.Trait.SYSTEM_STACK)) {
                StackRules.checkCalls(result.body());
                break;
            }
        }
        if (!isProgramCode(routine)) {
            checked.put(routine, result);
        } else {
            world.journal.put(checked, routine, result);
        }
    }

    private CheckedBody check(Routine routine) {
        CheckedBody known = checked.get(routine);
        if (known != null) {
            return known;
        }
        Routines.Origin origin = world.routines.origin(routine);
        Scope scope = world.redefinitions.noting(origin.scope(), new Dependent.Code(routine, null));
        Context context = new Context(world, scope, routine);
        context.problems.attempt(() -> origin.fill().accept(context));
        Dependent dependent = scope.dependent();
        if (dependent != null && context.problems.failures() > 0) {
            world.redefinitions.reliances.drop(dependent);
        } else if (dependent != null) {
            world.redefinitions.checked(routine, dependent);
        }
        context.problems.throwIfAny();
        CheckedBody result = new CheckedBody(context.finish(routine), context.uses);
        remember(result);
        return result;
    }

    /** Checks all that these uses lead to, apart from the library's plain functions, which are known to be right. */
    void complete(List<Use> roots, Problems problems) {
        SequencedSet<Routine> seen = new LinkedHashSet<>();
        Deque<Trail> work = new ArrayDeque<>();
        roots.forEach(use -> work.add(new Trail(use, null, 0)));
        int failures = problems.failures();
        while (!work.isEmpty() && !problems.isFull()) {
            Trail trail = work.pop();
            Routine routine = trail.use().routine();
            if (!needsChecking(routine) || !seen.add(routine)) {
                continue;
            }
            boolean generic = world.routines.origin(routine).generic();
            try {
                if (trail.depth() > DEEPEST) {
                    work.clear();
                    throw Types.endless(routine.toString(), trail.use().span());
                }
                CheckedBody result = check(routine);
                for (Use use : result.uses().reversed()) {
                    work.push(generic ? new Trail(use, trail, trail.depth() + 1) : new Trail(use, null, 0));
                }
                inspect(result.body());
            } catch (CompileError error) {
                problems.add(generic ? explain(error, trail) : error);
                if (trail.depth() > MOST_NOTES) {
                    work.removeIf(waiting -> waiting.depth() > 0);
                }
            }
        }
        if (problems.failures() == failures) {
            seen.forEach(routine -> world.journal.put(complete, routine, true));
            for (Routine routine : seen.reversed()) {
                if (world.session && !routine.is(Routine.Trait.LIBRARY)) {
                    world.redefinitions.entries.install(routine);
                }
            }
        }
    }

    private boolean needsChecking(Routine routine) {
        if (routine.is(Routine.Trait.EXTERN) || routine.is(Routine.Trait.INTRINSIC) || complete.containsKey(routine)) {
            return false;
        }
        return !routine.is(Routine.Trait.LIBRARY)
                || (world.routines.origin(routine).generic() && !precompiled.test(routine.symbol()));
    }

    /** Holds a program's function to the rules that need its whole typed tree. */
    void inspect(Body body) {
        if (body.routine().is(Routine.Trait.LIBRARY)) {
            return;
        }
        if (world.session) {
            world.redefinitions.inspections.inspect(body);
        } else {
            applyRules(body);
        }
    }

    void applyRules(Body body, Inspections.View seen) {
        view = seen;
        try {
            applyRules(body);
        } finally {
            view = null;
        }
    }

    private void applyRules(Body body) {
        for (TreePass pass : world.teachings.passes) {
            pass.run(body, world);
        }
        Walk.bodies(body, inner -> {
            for (Local parameter : inner.parameters()) {
                Span escape =
                        parameter.ref() && parameter.captured() ? Escapes.ofCapture(world, inner, parameter) : null;
                if (escape != null) {
                    throw new CompileError(
                            escape,
                            "a closure that outlives the call cannot use the ref parameter " + parameter.name(),
                            "copy it into a variable first");
                }
            }
        });
    }

    /** Moves errors out of the library's text to the program's, and notes where each generic was instantiated. */
    private static CompileError explain(CompileError error, Trail trail) {
        List<Diagnostic> explained = new ArrayList<>();
        for (Diagnostic original : error.diagnostics()) {
            Diagnostic diagnostic = original;
            for (Trail at = trail; at != null && diagnostic.notes().size() < MOST_NOTES; at = at.cause()) {
                Span use = at.use().span();
                String instance = at.use().routine().toString();
                if (use.source().library()) {
                    continue;
                }
                if (diagnostic.span().source().library()) {
                    boolean internal = instance.startsWith(Namespace.INTERNAL + ".");
                    String help = diagnostic.help() == null && !internal ? "this is in " + instance : diagnostic.help();
                    diagnostic = new Diagnostic(use, diagnostic.message()).withHelp(help);
                } else if (at.depth() < MOST_NOTES || trail.depth() < MOST_NOTES) {
                    diagnostic = diagnostic.withNote(use, instance + " is instantiated here");
                }
            }
            explained.add(diagnostic);
        }
        return new CompileError(explained);
    }
}
