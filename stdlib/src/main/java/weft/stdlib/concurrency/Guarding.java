package weft.stdlib.concurrency;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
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
    private static final String MAKE_IT_INSIDE =
            "make that its last use, with any loop over a batch inside the with, or pass a new object made from its fields";
    private static final String TAKE_A_COPY =
            "use it inside with, or answer its numbers and strings, or a new object made from them";
    private static final String UNLOCK_LATER =
            "use it before the unlock; to hold two guards, put each in a variable first";

    private final Body body;
    private final Program program;
    private final LocalClasses locals;
    private final PointsTo graph;
    private final Set<Referent> variables;
    private final Loans loans;
    private final LaterUses laterUses;
    private final GivenParameters givenUp;

    private Guarding(Body body, Program program, LocalClasses locals, Loans loans, Precision precision) {
        this.body = body;
        this.program = program;
        this.locals = locals;
        this.graph = new PointsTo(program, locals, precision, body, List.of(), this::argumentFor);
        this.variables = new HashSet<>(graph.variables().values());
        this.laterUses = new LaterUses(graph);
        this.loans = loans;
        this.givenUp = new GivenParameters(program, locals);
    }

    static void check(Body body, Program program, LocalClasses locals, FixedPlaces fixed) {
        // Relying on a field forbids assigning it, so that is a last resort.
        if (fault(body, program, locals, new Loans(body, program, locals, _ -> false)) == null) {
            return;
        }
        Loans loans = new Loans(body, program, locals, place -> fixed.isFixed(place, body));
        CompileError error = fault(body, program, locals, loans);
        if (error != null) {
            throw error;
        }
        fixed.relyOn(loans.reliedOn(), body.routine());
    }

    private static @Nullable CompileError fault(Body body, Program program, LocalClasses locals, Loans loans) {
        return Precision.COARSE.findFault(precision -> {
            Guarding guarding = new Guarding(body, program, locals, loans, precision);
            try {
                guarding.run();
                return null;
            } catch (CompileError refusal) {
                return refusal;
            }
        });
    }

    private void run() {
        loans.requireOpened(this::callersAreKnown);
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

    /**
     * A caller must name the closure that it passes for a {@code @lends} parameter, and so sees what it does. It also
     * sees to it that a factory keeps no hold on what goes into a guard.
     */
    private PointsTo.Argument argumentFor(Local parameter) {
        if (Marks.marks(body.routine(), Lending.LENDS, parameter.name(), program) && callersAreKnown()) {
            return PointsTo.Argument.NULL;
        }
        return isFactory(parameter.type()) && !parameter.ref() && callersAreKnown()
                ? PointsTo.Argument.SHARED
                : PointsTo.Argument.ANY;
    }

    /** Whether it is a function that answers a local object, and is given none. */
    private boolean isFactory(Type type) {
        return type instanceof FunctionType function
                && locals.confines(function.result())
                && function.parameters().stream().noneMatch(slot -> locals.carries(slot.type()));
    }

    /** The local objects that one guarded field reaches. */
    private final class Region {
        private final Referent guard;
        /** The call that uses the field. Null in a method that uses it directly, which knows when it may. */
        private final @Nullable Use call;

        /** The same call, if what it answers stays lent. */
        private final Term.@Nullable Call opening;

        private final Set<Referent> all = new LinkedHashSet<>();
        /** Those that were outside before the call, or that a callee made and left in an argument. */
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
            Set<Referent> madeByCallee = new HashSet<>();
            for (Referent each : Referent.reachedFrom(List.of(guard))) {
                if (each.opaque() || (each.kind() == Kind.OBJECT && locals.confines(each.type()))) {
                    all.add(each);
                    if (each.maker() != call || each.kind() == Kind.PARAMETER || each.kind() == Kind.GLOBAL) {
                        given.add(each);
                    } else if (each.written() || call == null) {
                        inside.add(each);
                    } else {
                        madeByCallee.add(each);
                    }
                }
            }
            if (call != null) {
                given.addAll(givenUp.leftInArguments(call, madeByCallee));
            }
        }

        void check() {
            Term term = call == null ? null : call.term();
            boolean ends = term != null && opening == null;
            requireNoHolder(
                    List.of(guard),
                    each -> each.kind() == Kind.GUARDED && each != guard,
                    () -> "it cannot go from one guard to another");
            requireNoHolder(inside, each -> isOutside(each) || (ends && variables.contains(each)), this::cannotLeave);
            if (call != null && term != null && ends) {
                Set<Referent> answered = Referent.reachedFrom(graph.valueOf(term));
                if (answered.stream().anyMatch(each -> inside.contains(each) || given.contains(each))) {
                    throw refusal(call.span(), cannotLeave(), TAKE_A_COPY);
                }
                requireNewFromClosures(call);
                requireDistinctOperands(call);
            }
            Set<Referent> holders = Referent.reaching(opening == null ? given : all);
            requireAllKnown(holders);
            if (opening != null) {
                loans.closingsOf(opening).forEach(closing -> endLoan(closing, holders));
            } else if (term != null && !given.isEmpty()) {
                laterUses.forbid(term, holders, (at, why) -> refusal(at, why, MAKE_IT_INSIDE));
            }
        }

        /** A wrapper could use its arguments after it has unlocked. */
        private void endLoan(Term closing, Set<Referent> holders) {
            for (Term operand : Walk.operands(closing)) {
                if (graph.valueOf(operand).stream().anyMatch(holders::contains)) {
                    throw refusal(operand.span(), "it cannot be passed to a call that unlocks its guard", UNLOCK_LATER);
                }
            }
            laterUses.forbid(closing, holders, (at, why) -> refusal(at, why, UNLOCK_LATER));
        }

        private String cannotLeave() {
            return "it cannot leave its guard"
                    + graph.variableAmong(Referent.reaching(inside))
                            .map(variable -> " for " + variable.name())
                            .orElse("");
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

        private void requireNoHolder(Collection<Referent> held, Predicate<Referent> wrong, Supplier<String> why) {
            Span at = graph.firstHold(held, wrong, each -> !given.contains(each));
            if (at != null) {
                throw refusal(at, why.get(), TAKE_A_COPY);
            }
        }

        /** The callee takes a factory, and a closure that it finds in an object, to keep no hold on what they answer. */
        private void requireNewFromClosures(Use call) {
            for (Term operand : call.operands()) {
                if (operand.type() instanceof FunctionType && !isFactory(operand.type())) {
                    continue;
                }
                List<Referent> closures = Referent.reachedFrom(call.valueOf(operand)).stream()
                        .filter(each -> each.type() instanceof FunctionType)
                        .toList();
                if (Referent.reaches(closures, given)) {
                    throw refusal(
                            operand.span(),
                            "a closure that supplies a guard must make a new one each time",
                            "write new in the closure, or pass the object itself");
                }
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
            return refusal(at, consequence, MAKE_IT_INSIDE);
        }

        private CompileError refusal(Span at, String consequence, String help) {
            Type type = guard.type();
            // The library's own wrapper, such as a Cell, would only lengthen the path.
            if (type instanceof ClassType wrapper
                    && wrapper.library()
                    && wrapper.arguments().size() == 1) {
                type = wrapper.arguments().getFirst();
            }
            return Crossing.refusal(at, locals.culprit(type) + ", so " + consequence, help);
        }
    }
}
