package weft.stdlib.concurrency;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.jit.syntax.ast.Annotation;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Program;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.ClassType;
import weft.jit.types.FunctionType;
import weft.jit.types.Routine;

/**
 * Pairs the calls in one function that lock a guard and lend its contents, as {@code lock_raw} does, with those that
 * unlock it. A wrapper, which does only one of the two to a guard that it is passed, counts as doing that in its
 * callers.
 */
final class LockPairs {
    /** On a method whose result stays lent until the named method is called. */
    static final String LENDS_UNTIL = "lends_until";

    /**
     * A lock or an unlock.
     *
     * @param call of the guard's method, or of a wrapper
     * @param path the places that are read to come to the guard, as {@code bank.till} reads a variable and a field
     */
    private record Event(Term.Call call, Routine method, List<Place> path) {
        boolean locks() {
            return method.annotation(LENDS_UNTIL) != null;
        }

        boolean mayUnlock(Routine lock) {
            return Annotations.names(lock.annotation(LENDS_UNTIL), method.name()) && selfOf(lock) == selfOf(method);
        }

        /** Whether it is the unlock for that lock, and names the guard in the same way. */
        boolean unlocks(Event lock) {
            return mayUnlock(lock.method) && names().equals(lock.names());
        }

        private List<Object> names() {
            return path.stream().map(FinalPlaces::nameOf).toList();
        }

        /** Which parameter leads to the guard, or -1. */
        int parameterIn(Body body) {
            return !path.isEmpty() && path.getFirst() instanceof Place.OfLocal(Local local) && !local.reassigned()
                    ? body.parameters().indexOf(local)
                    : -1;
        }
    }

    private final Body body;
    private final Program program;
    private final LocalClasses locals;
    private final Predicate<Place> isFinal;
    private final Map<Routine, List<Event>> leftToCallers = new HashMap<>();
    private final List<Event> events;
    private final List<Place> reliedOn = new ArrayList<>();

    /** The predicate says whether a field or a top-level variable always names the same object. */
    LockPairs(Body body, Program program, LocalClasses locals, Predicate<Place> isFinal) {
        this.body = body;
        this.program = program;
        this.locals = locals;
        this.isFinal = isFinal;
        this.events = eventsOf(body, true);
    }

    static @Nullable ClassType selfOf(Routine method) {
        List<FunctionType.Parameter> parameters = method.type().parameters();
        return !parameters.isEmpty() && parameters.getFirst().type() instanceof ClassType self ? self : null;
    }

    /** The places by which {@link #unlocksOf} has told guards apart. */
    List<Place> reliedOn() {
        return reliedOn;
    }

    /**
     * Refuses an unlock with no lock before it. The function that has the lent object could not tell that it was
     * unlocked.
     */
    void requireLocked(BooleanSupplier callersAreKnown) {
        for (Event event : unpaired(events)) {
            boolean wraps =
                    event.call.routine() == event.method && event.parameterIn(body) >= 0 && mayWrap(body.routine());
            if (!event.locks() && !isUnlockMethod(body.routine()) && !(wraps && callersAreKnown.getAsBoolean())) {
                throw CrossingCheck.refusal(
                        event.call.span(),
                        selfOf(event.method) + " guards a local class, so only the function that locked it can call "
                                + event.call.routine().name(),
                        "lock it earlier in this function, by the same name, or write lock (guard) { ... }");
            }
        }
    }

    /**
     * The calls that may undo a lock. That excludes an unlock of a guard with another, final name that has its own
     * lock.
     */
    List<Term> unlocksOf(Term.Call call) {
        Event lock = direct(call);
        List<Term> unlocks = new ArrayList<>();
        for (Event event : events) {
            if (!event.mayUnlock(call.routine())) {
                continue;
            }
            if (!event.unlocks(lock) && isFinal(event.path) && events.stream().anyMatch(event::unlocks)) {
                reliedOn.addAll(event.path);
            } else {
                unlocks.add(event.call);
            }
        }
        return unlocks;
    }

    /** In the order of the text, but with those of clean-ups last. */
    private List<Event> eventsOf(Body function, boolean throughWrappers) {
        List<Event> found = new ArrayList<>();
        Set<Term> deferred = Collections.newSetFromMap(new IdentityHashMap<>());
        new Walk(
                        step -> {
                            if (step instanceof Step.CleanUp) {
                                Walk.terms(step, deferred::add);
                            }
                        },
                        term -> {
                            if (term instanceof Term.Call call) {
                                if (isUnlockMethod(call.routine()) || isLockMethod(call.routine())) {
                                    found.add(direct(call));
                                } else if (throughWrappers && mayWrap(call.routine())) {
                                    addWrapped(call, found);
                                }
                            }
                        })
                .step(function.block());
        found.sort(Comparator.comparing(event -> deferred.contains(event.call)));
        return found;
    }

    private static Event direct(Term.Call call) {
        return new Event(call, call.routine(), pathTo(call.arguments().getFirst()));
    }

    private boolean mayWrap(Routine callee) {
        return !callee.is(Routine.Trait.LIBRARY)
                && !callee.is(Routine.Trait.EXTERN)
                && callee.type().parameters().stream().anyMatch(slot -> locals.reachesGuard(slot.type()));
    }

    private void addWrapped(Term.Call call, List<Event> found) {
        Body wrapper = program.body(call.routine());
        for (Event event : leftToCallers.computeIfAbsent(call.routine(), _ -> unpaired(eventsOf(wrapper, false)))) {
            int parameter = event.parameterIn(wrapper);
            if (parameter >= 0) {
                List<Place> path = pathTo(call.arguments().get(parameter));
                path.addAll(event.path.subList(1, event.path.size()));
                found.add(new Event(call, event.method, path));
            }
        }
    }

    /** The unlocks that no lock comes before, and then the locks that no unlock follows. */
    private static List<Event> unpaired(List<Event> events) {
        List<Event> unpaired = new ArrayList<>();
        List<Event> locked = new ArrayList<>();
        List<Event> stillLocked = new ArrayList<>();
        for (Event event : events) {
            if (event.locks()) {
                locked.add(event);
                stillLocked.add(event);
            } else if (locked.reversed().stream().anyMatch(event::unlocks)) {
                stillLocked.removeIf(event::unlocks);
            } else {
                unpaired.add(event);
            }
        }
        unpaired.addAll(stillLocked);
        return unpaired;
    }

    private boolean isLockMethod(Routine method) {
        ClassType self = selfOf(method);
        return self != null && method.annotation(LENDS_UNTIL) != null && locals.hasGuardedField(self);
    }

    private boolean isUnlockMethod(Routine method) {
        ClassType self = selfOf(method);
        return self != null
                && locals.hasGuardedField(self)
                && program.declaration(self).methods().stream()
                        .anyMatch(each ->
                                Annotations.names(Annotation.find(each.annotations(), LENDS_UNTIL), method.name()));
    }

    private boolean isFinal(List<Place> path) {
        return !path.isEmpty()
                && Walk.operands(path.getFirst()).isEmpty()
                && path.stream()
                        .allMatch(place -> place instanceof Place.OfLocal(Local local)
                                ? !local.reassigned() && !local.ref()
                                : isFinal.test(place));
    }

    private static List<Place> pathTo(Term term) {
        if (term instanceof Term.NonNull || term instanceof Term.Convert) {
            return pathTo(Walk.operands(term).getFirst());
        }
        return term instanceof Term.Read read ? pathTo(read.place()) : new ArrayList<>();
    }

    private static List<Place> pathTo(Place place) {
        List<Place> path = new ArrayList<>();
        if (place instanceof Place.OfPart part) {
            path.addAll(pathTo(part.whole()));
        } else {
            Walk.operands(place).stream().limit(1).forEach(owner -> path.addAll(pathTo(owner)));
        }
        path.add(place);
        return path;
    }
}
