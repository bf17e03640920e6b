package weft.stdlib.concurrency;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.PointsTo;
import weft.jit.tree.Precision;
import weft.jit.tree.Program;
import weft.jit.tree.Referent;
import weft.jit.tree.Referent.Kind;
import weft.jit.tree.Term;
import weft.jit.tree.Use;
import weft.jit.tree.Walk;
import weft.jit.types.ClassType;
import weft.jit.types.FunctionType;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * Holds one function to the rule that makes a {@code @guards} class safe to share: once a call on it has ended, nothing
 * outside reaches the local objects inside. So none comes out, and whoever puts one in gives it up. A function that
 * gives up its parameter passes that duty to its callers.
 */
final class Guarding {
    private final Body body;
    private final Program program;
    private final LocalClasses locals;
    private final PointsTo graph;
    private final Set<Referent> variables;
    private final Loans loans;
    private final LaterUses laterUses;

    private Guarding(Body body, Program program, LocalClasses locals, Precision precision) {
        this.body = body;
        this.program = program;
        this.locals = locals;
        this.graph = new PointsTo(program, locals, precision, body, List.of(), this::isCheckedByCallers);
        this.variables = new HashSet<>(graph.variables().values());
        this.laterUses = new LaterUses(graph);
        this.loans = new Loans(body, program);
    }

    /**
     * Whether a function, or any to which it can pass a local object, has to do with a guard of one.
     *
     * @param unguarded routines for which the answer is known to be no, to which this adds
     */
    static boolean appliesTo(Body body, Program program, LocalClasses locals, Set<Routine> unguarded) {
        Set<Routine> seen = new HashSet<>();
        Deque<Body> work = new ArrayDeque<>(List.of(body));
        while (!work.isEmpty()) {
            List<Term> terms = new ArrayList<>();
            Walk.bodies(work.poll(), each -> Walk.terms(each.block(), terms::add));
            for (Term term : terms) {
                if (locals.hasGuardedField(term.type())) {
                    return true;
                }
                if (term instanceof Term.Call(Routine callee, List<Term> _, Span _)
                        && !callee.is(Routine.Trait.LIBRARY)
                        && callee.type().parameters().stream().anyMatch(slot -> carriesLocal(slot.type(), locals))
                        && !unguarded.contains(callee)
                        && seen.add(callee)) {
                    work.add(program.body(callee));
                }
            }
        }
        if (seen.stream().noneMatch(callee -> callee.is(Routine.Trait.PATCHABLE))) {
            unguarded.addAll(seen);
        }
        return false;
    }

    private static boolean carriesLocal(Type type, LocalClasses locals) {
        return type instanceof FunctionType function
                ? carriesLocal(function.result(), locals)
                        || function.parameters().stream().anyMatch(slot -> carriesLocal(slot.type(), locals))
                : locals.confines(type);
    }

    static void check(Body body, Program program, LocalClasses locals) {
        CompileError error = Precision.COARSE.findFault(precision -> {
            Guarding guarding = new Guarding(body, program, locals, precision);
            try {
                guarding.run();
                return null;
            } catch (CompileError refusal) {
                return refusal;
            }
        });
        if (error != null) {
            throw error;
        }
    }

    private void run() {
        loans.requireOpenedHere(locals);
        graph.guarded().forEach(guard -> new Region(guard).check());
        laterUses.check(body);
    }

    /** Whether every call of this function is in a tree, where what it does with its arguments is checked. */
    private boolean callersAreKnown() {
        Routine routine = body.routine();
        ClassType self = Loans.selfOf(routine);
        return !routine.is(Routine.Trait.CLOSURE)
                && (self == null
                        || self.descendants().stream()
                                .flatMap(type -> Marks.chosenAtRunTime(type, program).stream())
                                // In a session, one method may have several routines.
                                .noneMatch(method -> program.declaration(method) == program.declaration(routine)));
    }

    /** A caller must name the closure that it passes for a {@code @lends} parameter, and so sees what it does. */
    private boolean isCheckedByCallers(Local parameter) {
        return Marks.marks(body.routine(), Lending.LENDS, parameter.name(), program) && callersAreKnown();
    }

    /** The local objects that one guarded field reaches. */
    private final class Region {
        private final Referent guard;
        /** The call that uses the field. Null in a method that uses it directly, which knows when it may. */
        private final @Nullable Use call;

        /** The same call, if what it answers stays lent. */
        private final Term.@Nullable Call opening;

        private final Set<Referent> all = new LinkedHashSet<>();
        /** Those that were outside before the call. */
        private final Set<Referent> given = new LinkedHashSet<>();
        /** The others, but for those that a callee made and so has answered for. */
        private final Set<Referent> inside = new LinkedHashSet<>();

        Region(Referent guard) {
            this.guard = guard;
            this.call = guard.maker();
            this.opening = call != null
                            && call.term() instanceof Term.Call direct
                            && direct.routine().annotation(Loans.LENDS_UNTIL) != null
                    ? direct
                    : null;
            for (Referent each : Referent.reachedFrom(List.of(guard))) {
                if (each.opaque() || (each.kind() == Kind.OBJECT && locals.confines(each.type()))) {
                    all.add(each);
                    if (each.maker() != call || each.kind() == Kind.PARAMETER || each.kind() == Kind.GLOBAL) {
                        given.add(each);
                    } else if (each.written() || call == null) {
                        inside.add(each);
                    }
                }
            }
        }

        void check() {
            Term term = call == null ? null : call.term();
            boolean ends = term != null && opening == null;
            requireNoHolder(
                    List.of(guard),
                    each -> each.kind() == Kind.GUARDED && each != guard,
                    "it cannot go from one guard to another");
            requireNoHolder(
                    inside, each -> isOutside(each) || (ends && variables.contains(each)), "it cannot leave its guard");
            if (call != null && term != null && ends) {
                Set<Referent> answered = Referent.reachedFrom(graph.valueOf(term));
                if (answered.stream().anyMatch(each -> inside.contains(each) || given.contains(each))) {
                    throw refusal(call.span(), "it cannot leave its guard");
                }
                requireDistinctOperands(call);
            }
            Set<Referent> holders = Referent.reaching(opening == null ? given : all);
            requireAllKnown(holders);
            if (opening != null) {
                loans.closingsOf(opening).forEach(closing -> laterUses.forbid(closing, holders, this::refusal));
            } else if (term != null && !given.isEmpty()) {
                laterUses.forbid(term, holders, this::refusal);
            }
        }

        private boolean isOutside(Referent referent) {
            Routine routine = body.routine();
            return switch (referent.kind()) {
                case VARIABLE, UNKNOWN, GUARDED -> false;
                case OBJECT -> referent.disposed() && referent.maker() != call && !all.contains(referent);
                case RESULT ->
                    routine.annotation(Loans.LENDS_UNTIL) == null
                            && (call != null || routine.annotation("private") == null);
                case GLOBAL -> !all.contains(referent) && (opening == null || outlastsInput(referent));
                case PARAMETER, SHARED, LENT -> !all.contains(referent);
            };
        }

        private boolean outlastsInput(Referent referent) {
            return graph.globals().entrySet().stream()
                    .anyMatch(entry ->
                            entry.getValue() == referent && entry.getKey().needsCell());
        }

        private void requireNoHolder(Collection<Referent> held, Predicate<Referent> wrong, String why) {
            Span at = graph.firstHold(held, wrong, each -> !given.contains(each));
            if (at != null) {
                throw refusal(at, why);
            }
        }

        /** The callee takes its parameters to be apart, and may use one after it has given up another. */
        private void requireDistinctOperands(Use call) {
            Set<Referent> seen = new HashSet<>();
            for (Term operand : call.operands()) {
                for (Referent each : Referent.reachedFrom(call.valueOf(operand))) {
                    if (given.contains(each) && !seen.add(each)) {
                        throw refusal(operand.span(), "only one argument may reach what goes into a guard");
                    }
                }
            }
        }

        /** Whatever reaches an object that is given up must be something whose later uses can all be seen. */
        private void requireAllKnown(Set<Referent> holders) {
            Span at = call == null ? body.routine().span() : call.blame(given);
            for (Referent holder : holders) {
                if (holder.kind() == Kind.PARAMETER && !given.contains(holder)) {
                    throw refusal(at, "it cannot go into a guard while a parameter reaches it");
                }
                if (holder.kind() == Kind.PARAMETER && !callersAreKnown()) {
                    throw refusal(
                            at, "a function value or a virtual method can put in a guard only what it makes itself");
                }
                if (holder.kind() == Kind.GLOBAL && outlastsInput(holder)) {
                    throw refusal(at, "it cannot go into a guard while a top-level variable reaches it");
                }
                if (holder.disposed() && holder.maker() != call && !all.contains(holder)) {
                    throw refusal(
                            at, "it cannot go into a guard while the dispose of " + holder.type() + " can use it");
                }
            }
        }

        private CompileError refusal(Span at, String consequence) {
            Type type = guard.type();
            // The library's own wrapper, such as a Cell, would only lengthen the path.
            if (type instanceof ClassType wrapper
                    && wrapper.library()
                    && wrapper.arguments().size() == 1) {
                type = wrapper.arguments().getFirst();
            }
            return Crossing.refusal(at, locals.culprit(type) + ", so " + consequence);
        }
    }
}
