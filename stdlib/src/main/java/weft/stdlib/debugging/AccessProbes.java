package weft.stdlib.debugging;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeFunction;
import weft.jit.source.Span;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Program;
import weft.jit.tree.Rewrite;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.ArrayType;
import weft.jit.types.Field;
import weft.jit.types.Global;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * Puts a probe straight before each read and write of a global, a field, an element or a variable that closures share.
 * A probe covers the bytes that are touched, so two parts of a struct do not race with each other.
 */
final class AccessProbes extends Rewrite {
    private final Probes probes;
    private final Routine routine;

    AccessProbes(Probes probes, Routine routine) {
        this.probes = probes;
        this.routine = routine;
    }

    @Override
    protected Step step(Step step) {
        if (step instanceof Step.Assign(Place place, Term value, Span span) && isWatched(place)) {
            return store(place, null, value, span);
        }
        if (step instanceof Step.Update(Place place, Local current, Term value, Span span) && isWatched(place)) {
            return store(place, current, value, span);
        }
        return super.step(step);
    }

    /** Computing the value may synchronise, so the write is probed only after that. */
    private Step store(Place target, @Nullable Local current, Term value, Span span) {
        List<Step> steps = new ArrayList<>();
        Place place = withOperandsHeld(target, steps);
        if (current != null) {
            steps.add(probe(place, Access.READ, span));
            steps.add(new Step.Declare(current, new Term.Read(place, span), span));
        }
        Term stored = Probes.hold(term(value), steps);
        // The probe takes the address, which a global has only once it counts as initialised.
        Global flag = place instanceof Place.OfGlobal(Global global) ? global.flagFor(routine) : null;
        if (flag != null) {
            steps.add(new Step.Assign(new Place.OfGlobal(flag), new Term.Constant(1, flag.type(), span), span));
        }
        steps.add(probe(place, Access.WRITE, span));
        steps.add(new Step.Assign(place, stored, span));
        return new Step.Evaluate(new Term.Sequence(steps, Probes.number(0, span), span));
    }

    @Override
    protected Term term(Term term) {
        Span span = term.span();
        List<Step> steps = new ArrayList<>();
        if (term instanceof Term.Read read && isWatched(read.place())) {
            Place place = withOperandsHeld(read.place(), steps);
            steps.add(probe(place, Access.READ, span));
            return new Term.Sequence(steps, new Term.Read(place, span), span);
        }
        if (term instanceof Term.Call call && accessesThroughArguments(call)) {
            List<Term> arguments = arguments(call, steps);
            return new Term.Sequence(steps, new Term.Call(call.routine(), arguments, span), span);
        }
        return super.term(term);
    }

    private static boolean accessesThroughArguments(Term.Call call) {
        return elementAccess(call) != null
                || call.arguments().stream()
                        .anyMatch(argument -> argument instanceof Term.Reference it && isWatched(it.place()));
    }

    /** What the collections' unchecked intrinsics do to an element. */
    private static @Nullable Access elementAccess(Term.Call call) {
        return switch (call.intrinsic()) {
            case UNCHECKED_AT -> Access.READ;
            case UNCHECKED_PUT -> Access.WRITE;
            case null, default -> null;
        };
    }

    /** {@code text += piece} may grow the string and leave the place alone, so its write is probed at the call. */
    static boolean appends(Term.Call call) {
        return call.calls(RuntimeFunction.APPEND_TO);
    }

    private List<Term> arguments(Term.Call call, List<Step> steps) {
        List<Term> arguments = new ArrayList<>();
        List<Step> last = new ArrayList<>();
        for (Term argument : call.arguments()) {
            if (argument instanceof Term.Reference reference) {
                Place place = withOperandsHeld(reference.place(), steps);
                if (isWatched(place)) {
                    last.add(probe(place, appends(call) ? Access.WRITE : Access.LEND, argument.span()));
                }
                arguments.add(new Term.Reference(place, argument.span()));
            } else {
                arguments.add(Probes.hold(term(argument), steps));
            }
        }
        Access kind = elementAccess(call);
        if (kind != null && arguments.getFirst().type() instanceof ArrayType(Type element)) {
            last.add(probe(new Place.OfElement(arguments.get(0), arguments.get(1), element), kind, call.span()));
        }
        steps.addAll(last);
        return arguments;
    }

    private static boolean isWatched(Place place) {
        return switch (place) {
            case Place.OfLocal(Local local) -> local.ref() || (local.captured() && local.reassigned());
            case Place.OfGlobal(Global global) -> global.needsCell() && global.declaredByProgram();
            case Place.OfField(Term _, Field field) -> field.owner().counted() && !field.embedded();
            case Place.OfElement _ -> true;
            case Place.OfPart part -> isWatched(part.whole());
        };
    }

    /** The same place with its operands in temporaries, so that the probe and the access do not both evaluate them. */
    private Place withOperandsHeld(Place place, List<Step> steps) {
        if (place instanceof Place.OfPart part) {
            return new Place.OfPart(withOperandsHeld(part.whole(), steps), part.part());
        }
        return switch (place(place)) {
            case Place.OfField(Term object, Field field) -> new Place.OfField(Probes.hold(object, steps), field);
            case Place.OfElement(Term array, Term index, Type type) ->
                new Place.OfElement(Probes.hold(array, steps), Probes.hold(index, steps), type);
            case Place.OfLocal _, Place.OfGlobal _, Place.OfPart _ -> place;
        };
    }

    private Step probe(Place place, Access kind, Span span) {
        if (routine.is(Routine.Trait.UNCHECKED)) {
            Term size = Probes.number(kind == Access.LEND ? 0 : place.type().size(), span);
            return probes.bytes(new Term.Address(place, span), size, kind, span);
        }
        Program program = probes.program();
        Term access = Probes.number(
                (long) probes.site(span, nameOf(place)) << program.constant(ProbeEncoding.ACCESS_SITE_SHIFT)
                        | (long) place.type().size() << program.constant(ProbeEncoding.ACCESS_SIZE_SHIFT)
                        | program.constant(kind),
                span);
        int offset = place instanceof Place.OfPart part ? part.offset() : 0;
        return switch (place.root()) {
            case Place.OfLocal root
            when !root.local().ref() ->
                probes.call(Probe.CELL, span, new Term.Address(root, span), Probes.number(offset, span), access);
            case Place.OfLocal _ -> probes.call(Probe.REFERENCE, span, new Term.Address(place, span), access);
            case Place.OfGlobal _ -> probes.call(Probe.GLOBAL, span, new Term.Address(place, span), access);
            case Place.OfField(Term object, Field field) ->
                probes.call(Probe.FIELD, span, object, Probes.number(field.offset() + offset, span), access);
            case Place.OfElement(Term array, Term index, Type _) ->
                probes.call(Probe.ELEMENT, span, array, index, Probes.number(offset, span), access);
            case Place.OfPart _ -> throw new IllegalStateException("a root is no part");
        };
    }

    private static String nameOf(Place place) {
        return switch (place) {
            case Place.OfLocal(Local local) -> local.name();
            case Place.OfGlobal(Global global) -> global.toString();
            case Place.OfField(Term _, Field field) -> field.owner() + "." + field.name();
            case Place.OfElement element -> "an element of " + Probes.nameOf(element.array());
            case Place.OfPart part -> nameOf(part.whole()) + "." + part.part().name();
        };
    }
}
