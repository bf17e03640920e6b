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
 * Pairs the calls in one function that start a loan, as {@code lock_raw} does, with those that end it. A wrapper, which
 * does only one of the two to a guard that it is passed, counts as doing that in its callers.
 */
final class Loans {
    /** On a method whose result stays lent until the named method is called. */
    static final String LENDS_UNTIL = "lends_until";

    /**
     * The start or the end of a loan.
     *
     * @param call of the guard's method, or of a wrapper
     * @param path the places that are read to come to the guard, as {@code bank.till} reads a variable and a field
     */
    private record Event(Term.Call call, Routine method, List<Place> path) {
        boolean opens() {
            return method.annotation(LENDS_UNTIL) != null;
        }

        boolean mayClose(Routine opening) {
            return Marks.names(opening.annotation(LENDS_UNTIL), method.name()) && selfOf(opening) == selfOf(method);
        }

        /** Whether it ends what the other lends, and names the guard in the same way. */
        boolean closes(Event opening) {
            return mayClose(opening.method) && names().equals(opening.names());
        }

        private List<Object> names() {
            return path.stream().map(FixedPlaces::nameOf).toList();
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
    private final Predicate<Place> isFixed;
    private final Map<Routine, List<Event>> leftToCallers = new HashMap<>();
    private final List<Event> events;
    private final List<Place> reliedOn = new ArrayList<>();

    /** The predicate says whether a field or a top-level variable always names the same object. */
    Loans(Body body, Program program, LocalClasses locals, Predicate<Place> isFixed) {
        this.body = body;
        this.program = program;
        this.locals = locals;
        this.isFixed = isFixed;
        this.events = eventsOf(body, true);
    }

    static @Nullable ClassType selfOf(Routine method) {
        List<FunctionType.Parameter> parameters = method.type().parameters();
        return !parameters.isEmpty() && parameters.getFirst().type() instanceof ClassType self ? self : null;
    }

    /** The places by which {@link #closingsOf} has told guards apart. */
    List<Place> reliedOn() {
        return reliedOn;
    }

    /** Whoever holds what was lent must see the call that ends the loan. */
    void requireOpened(BooleanSupplier callersAreKnown) {
        for (Event event : unpaired(events)) {
            boolean wraps =
                    event.call.routine() == event.method && event.parameterIn(body) >= 0 && mayWrap(body.routine());
            if (!event.opens() && !isClosingOfGuard(body.routine()) && !(wraps && callersAreKnown.getAsBoolean())) {
                throw Crossing.refusal(
                        event.call.span(),
                        selfOf(event.method) + " guards a local class, so only the function that locked it can call "
                                + event.call.routine().name(),
                        "lock it earlier in this function, by the same name, or write lock (guard) { ... }");
            }
        }
    }

    /** The calls that may end a loan: not those whose guard, by another name that is fixed, made a loan of its own. */
    List<Term> closingsOf(Term.Call call) {
        Event opening = direct(call);
        List<Term> closings = new ArrayList<>();
        for (Event event : events) {
            if (!event.mayClose(call.routine())) {
                continue;
            }
            if (!event.closes(opening) && isFixed(event.path) && events.stream().anyMatch(event::closes)) {
                reliedOn.addAll(event.path);
            } else {
                closings.add(event.call);
            }
        }
        return closings;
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
                                if (isClosingOfGuard(call.routine()) || isOpeningOfGuard(call.routine())) {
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

    /** The ends that no start comes before, and then the starts that no end follows. */
    private static List<Event> unpaired(List<Event> events) {
        List<Event> unpaired = new ArrayList<>();
        List<Event> opened = new ArrayList<>();
        List<Event> stillOpen = new ArrayList<>();
        for (Event event : events) {
            if (event.opens()) {
                opened.add(event);
                stillOpen.add(event);
            } else if (opened.reversed().stream().anyMatch(event::closes)) {
                stillOpen.removeIf(event::closes);
            } else {
                unpaired.add(event);
            }
        }
        unpaired.addAll(stillOpen);
        return unpaired;
    }

    private boolean isOpeningOfGuard(Routine method) {
        ClassType self = selfOf(method);
        return self != null && method.annotation(LENDS_UNTIL) != null && locals.hasGuardedField(self);
    }

    private boolean isClosingOfGuard(Routine method) {
        ClassType self = selfOf(method);
        return self != null
                && locals.hasGuardedField(self)
                && program.declaration(self).methods().stream()
                        .anyMatch(each -> Marks.names(Annotation.find(each.annotations(), LENDS_UNTIL), method.name()));
    }

    private boolean isFixed(List<Place> path) {
        return !path.isEmpty()
                && Walk.operands(path.getFirst()).isEmpty()
                && path.stream()
                        .allMatch(place -> place instanceof Place.OfLocal(Local local)
                                ? !local.reassigned() && !local.ref()
                                : isFixed.test(place));
    }

    private static List<Place> pathTo(Term term) {
        if (term instanceof Term.NonNull || term instanceof Term.Convert) {
            return pathTo(Walk.operands(term).getFirst());
        }
        List<Place> path = new ArrayList<>();
        if (term instanceof Term.Read read) {
            Walk.operands(read).stream().limit(1).forEach(owner -> path.addAll(pathTo(owner)));
            path.add(read.place());
        }
        return path;
    }
}
