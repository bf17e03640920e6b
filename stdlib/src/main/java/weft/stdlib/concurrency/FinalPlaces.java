package weft.stdlib.concurrency;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.jit.source.Span;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.ClassType;
import weft.jit.types.Field;
import weft.jit.types.Global;
import weft.jit.types.Routine;
import weft.jit.types.StructType;

/**
 * Knows which fields and top-level variables are effectively final: they keep the object that they start with.
 * Functions are checked in any order, so once one has relied on such a place, an assignment that turns up later is
 * refused.
 */
final class FinalPlaces {
    private final Set<Field> changed = new HashSet<>();
    /** For each field or variable that is relied on, the name of a function that does. */
    private final Map<Object, String> relied = new HashMap<>();

    /** What a place is called, whichever object or array it is in. */
    static Object nameOf(Place place) {
        return switch (place) {
            case Place.OfLocal it -> it.local();
            case Place.OfGlobal it -> it.global();
            case Place.OfField it -> it.field();
            case Place.OfElement it -> it.type();
            case Place.OfPart it -> it.part();
        };
    }

    boolean isFinal(Place place, Body user) {
        return switch (place) {
            case Place.OfGlobal(Global global) -> !global.reassigned();
            case Place.OfField(Term _, Field field) ->
                !field.owner().library() && !changed.contains(field) && !isInit(user.routine());
            // Changing a part counts as changing the place that holds it, which comes before it in a path.
            case Place.OfPart _ -> true;
            case Place.OfLocal _, Place.OfElement _ -> false;
        };
    }

    void relyOn(List<Place> places, Routine user) {
        places.stream()
                .filter(place -> !(place instanceof Place.OfLocal))
                .forEach(place -> relied.put(nameOf(place), user.toString()));
    }

    void noteChanges(Body body) {
        new Walk(
                        step -> {
                            if (step instanceof Step.Assign it) {
                                note(it.place(), it.span(), body);
                            } else if (step instanceof Step.Update it) {
                                note(it.place(), it.span(), body);
                            }
                        },
                        term -> {
                            if (term instanceof Term.Reference it) {
                                note(it.place(), it.span(), body);
                            } else if (term instanceof Term.Call call) {
                                noteSecondInit(call, body);
                            }
                        })
                .step(body.block());
    }

    private void note(Place place, Span span, Body body) {
        if (place.root() instanceof Place.OfGlobal(Global global) && global.reassigned()) {
            requireNotRelied(global, global.toString(), span);
        } else if (place.root() instanceof Place.OfField(Term object, Field field) && !isNew(object, body)) {
            change(field, span);
        }
    }

    private void noteSecondInit(Term.Call call, Body body) {
        if (isInit(call.routine())
                && !call.arguments().isEmpty()
                && !isNew(call.arguments().getFirst(), body)) {
            for (ClassType type = LockPairs.selfOf(call.routine()); type != null; type = type.base()) {
                type.fields().forEach(field -> change(field, call.span()));
            }
        }
    }

    private void change(Field field, Span span) {
        if ((field.type() instanceof ClassType || field.type() instanceof StructType)
                && !field.owner().library()) {
            requireNotRelied(field, field.owner() + "." + field.name(), span);
            changed.add(field);
        }
    }

    private void requireNotRelied(Object place, String name, Span span) {
        String user = relied.get(place);
        if (user != null) {
            throw CrossingCheck.refusal(
                    span,
                    name + " cannot change, since " + user + " tells the guards of two local objects apart by it",
                    "in " + user + ", put each guard in a variable before locking it");
        }
    }

    /** Whether a term is the object that is being made. */
    private static boolean isNew(Term object, Body body) {
        Local variable = Walk.variableOf(object);
        // Only a constructor has a self that is neither a parameter nor a capture.
        return variable != null
                && variable.name().equals("self")
                && !body.captures().contains(variable)
                && (isInit(body.routine()) || !body.parameters().contains(variable));
    }

    private static boolean isInit(Routine routine) {
        return routine.name().equals("init");
    }
}
