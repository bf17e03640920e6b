package weft.stdlib.concurrency;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.escape.PointsTo;
import weft.jit.escape.Precision;
import weft.jit.escape.Referent;
import weft.jit.escape.Referent.Kind;
import weft.jit.escape.Use;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Program;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.ClassType;
import weft.jit.types.FunctionType;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * Checks in one function the rule that makes a {@code @guards} class, a guard, safe to share: once a call on it has
 * ended, nothing outside reaches the local objects inside. So none may escape from it, and one that is put in is moved:
 * it cannot be used again. If a function moves its parameter into a guard, the argument is moved in each caller.
 */
final class GuardCheck {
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
    private final LockPairs lockPairs;
    private final UseAfterMove useAfterMove;
    private final MovedParameters movedParameters;

    private GuardCheck(Body body, Program program, LocalClasses locals, LockPairs lockPairs, Precision precision) {
        this.body = body;
        this.program = program;
        this.locals = locals;
        this.graph = new PointsTo(program, locals, precision, body, List.of(), this::argumentFor);
        this.variables = new HashSet<>(graph.variables().values());
        this.useAfterMove = new UseAfterMove(graph);
        this.lockPairs = lockPairs;
        this.movedParameters = new MovedParameters(program, locals);
    }

    static void check(Body body, Program program, LocalClasses locals, FinalPlaces finals) {
        // Taking a field to be final forbids assigning it anywhere, so first try without.
        if (fault(body, program, locals, new LockPairs(body, program, locals, _ -> false)) == null) {
            return;
        }
        LockPairs lockPairs = new LockPairs(body, program, locals, place -> finals.isFinal(place, body));
        CompileError error = fault(body, program, locals, lockPairs);
        if (error != null) {
            throw error;
        }
        finals.relyOn(lockPairs.reliedOn(), body.routine());
    }

    private static @Nullable CompileError fault(Body body, Program program, LocalClasses locals, LockPairs lockPairs) {
        return Precision.COARSE.findFault(precision -> {
            GuardCheck guarding = new GuardCheck(body, program, locals, lockPairs, precision);
            try {
                guarding.run();
                return null;
            } catch (CompileError refusal) {
                return refusal;
            }
        });
    }

    private void run() {
        lockPairs.requireLocked(this::callersAreKnown);
        graph.guarded().forEach(guard -> new Region(guard).check());
        useAfterMove.check(body);
    }

    /**
     * Whether this function is only ever called directly, so that its effect on its arguments is checked in each
     * caller.
     */
    private boolean callersAreKnown() {
        Routine routine = body.routine();
        ClassType self = LockPairs.selfOf(routine);
        return !routine.is(Routine.Trait.CLOSURE)
                && (self == null
                        || self.descendants().stream()
                                .flatMap(type -> Annotations.indirectlyCalledMethods(type, program).stream())
                                // In a session, one method may have several routines.
                                .noneMatch(method -> program.declaration(method) == program.declaration(routine)));
    }

    /**
     * A closure for a {@code @lends} parameter is analysed in the caller, which has to name it. The caller also checks
     * that a factory keeps no reference to what goes into a guard. So neither needs tracking here.
     */
    private PointsTo.Argument argumentFor(Local parameter) {
        if (Annotations.marks(body.routine(), LendsCheck.LENDS, parameter.name(), program) && callersAreKnown()) {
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
        /**
         * The call that uses the field. Null in the guard's own methods, which use it directly and are trusted to lock
         * first.
         */
        private final @Nullable Use call;

        /** The same call, if it is like {@code lock_raw}: its result stays lent until an unlock. */
        private final Term.@Nullable Call locking;

        private final Set<Referent> all = new LinkedHashSet<>();
        /** Those that were outside before the call, or that a callee made and left in an argument. */
        private final Set<Referent> movedIn = new LinkedHashSet<>();
        /** The others, apart from those that a callee made, which were checked in that callee. */
        private final Set<Referent> inside = new LinkedHashSet<>();

        Region(Referent guard) {
            this.guard = guard;
            this.call = guard.creatingCall();
            this.locking = call != null
                            && call.term() instanceof Term.Call direct
                            && direct.routine().annotation(LockPairs.LENDS_UNTIL) != null
                    ? direct
                    : null;
            Set<Referent> madeByCallee = new HashSet<>();
            for (Referent each : Referent.reachedFrom(List.of(guard))) {
                if (each.isSummary() || (each.kind() == Kind.OBJECT && locals.confines(each.type()))) {
                    all.add(each);
                    if (each.creatingCall() != call || each.kind() == Kind.PARAMETER || each.kind() == Kind.GLOBAL) {
                        movedIn.add(each);
                    } else if (each.inOwnText() || call == null) {
                        inside.add(each);
                    } else {
                        madeByCallee.add(each);
                    }
                }
            }
            if (call != null) {
                movedIn.addAll(movedParameters.leftInArguments(call, madeByCallee));
            }
        }

        void check() {
            Term term = call == null ? null : call.term();
            boolean unlocksItself = term != null && locking == null;
            requireNoHolder(
                    List.of(guard),
                    each -> each.kind() == Kind.GUARDED && each != guard,
                    () -> "it cannot go from one guard to another");
            requireNoHolder(
                    inside, each -> isOutside(each) || (unlocksItself && variables.contains(each)), this::cannotLeave);
            if (call != null && term != null && unlocksItself) {
                Set<Referent> answered = Referent.reachedFrom(graph.valueOf(term));
                if (answered.stream().anyMatch(each -> inside.contains(each) || movedIn.contains(each))) {
                    throw refusal(call.span(), cannotLeave(), TAKE_A_COPY);
                }
                requireNewFromClosures(call);
                requireDistinctOperands(call);
            }
            Set<Referent> holders = Referent.reaching(locking == null ? movedIn : all);
            requireTrackableHolders(holders);
            if (locking != null) {
                lockPairs.unlocksOf(locking).forEach(unlock -> checkUnlock(unlock, holders));
            } else if (term != null && !movedIn.isEmpty()) {
                useAfterMove.forbid(term, holders, (at, why) -> refusal(at, why, MAKE_IT_INSIDE));
            }
        }

        /** A wrapper could use its arguments after it has unlocked. */
        private void checkUnlock(Term unlock, Set<Referent> holders) {
            for (Term operand : Walk.operands(unlock)) {
                if (graph.valueOf(operand).stream().anyMatch(holders::contains)) {
                    throw refusal(operand.span(), "it cannot be passed to a call that unlocks its guard", UNLOCK_LATER);
                }
            }
            useAfterMove.forbid(unlock, holders, (at, why) -> refusal(at, why, UNLOCK_LATER));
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
                case OBJECT -> referent.disposed() && referent.creatingCall() != call && !all.contains(referent);
                case RESULT ->
                    routine.annotation(LockPairs.LENDS_UNTIL) == null
                            && (call != null || routine.annotation("private") == null);
                case GLOBAL -> !all.contains(referent) && (locking == null || outlastsInput(referent));
                case PARAMETER, SHARED, LENT -> !all.contains(referent);
            };
        }

        private boolean outlastsInput(Referent referent) {
            return graph.globals().entrySet().stream()
                    .anyMatch(entry ->
                            entry.getValue() == referent && entry.getKey().needsCell());
        }

        private void requireNoHolder(Collection<Referent> held, Predicate<Referent> wrong, Supplier<String> why) {
            Span at = graph.findEscape(held, wrong, each -> !movedIn.contains(each));
            if (at != null) {
                throw refusal(at, why.get(), TAKE_A_COPY);
            }
        }

        /**
         * The callee assumes that a factory, or a closure that it finds in an object, keeps no reference to its result.
         */
        private void requireNewFromClosures(Use call) {
            for (Term operand : call.operands()) {
                if (operand.type() instanceof FunctionType && !isFactory(operand.type())) {
                    continue;
                }
                List<Referent> closures = Referent.reachedFrom(call.valueOf(operand)).stream()
                        .filter(each -> each.type() instanceof FunctionType)
                        .toList();
                if (Referent.reaches(closures, movedIn)) {
                    throw refusal(
                            operand.span(),
                            "a closure that supplies a guard must make a new one each time",
                            "write new in the closure, or pass the object itself");
                }
            }
        }

        /** The callee assumes that its parameters do not alias, and may use one after it has moved another. */
        private void requireDistinctOperands(Use call) {
            Set<Referent> seen = new HashSet<>();
            for (Term operand : call.operands()) {
                for (Referent each : Referent.reachedFrom(call.valueOf(operand))) {
                    if (movedIn.contains(each) && !seen.add(each)) {
                        throw refusal(operand.span(), "only one argument may reach what goes into a guard");
                    }
                }
            }
        }

        /** Whatever reaches a moved object must be something whose later uses are all in this function. */
        private void requireTrackableHolders(Set<Referent> holders) {
            Span at = call == null ? body.routine().span() : call.blame(movedIn);
            for (Referent holder : holders) {
                if (holder.kind() == Kind.PARAMETER && !movedIn.contains(holder)) {
                    throw refusal(at, "it cannot go into a guard while a parameter reaches it");
                }
                if (holder.kind() == Kind.PARAMETER && !callersAreKnown()) {
                    throw refusal(
                            at, "a function value or a virtual method can put in a guard only what it makes itself");
                }
                if (holder.kind() == Kind.GLOBAL && outlastsInput(holder)) {
                    throw refusal(at, "it cannot go into a guard while a top-level variable reaches it");
                }
                if (holder.disposed() && holder.creatingCall() != call && !all.contains(holder)) {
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
            return CrossingCheck.refusal(at, locals.pathToLocalClass(type) + ", so " + consequence, help);
        }
    }
}
