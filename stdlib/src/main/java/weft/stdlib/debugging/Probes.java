package weft.stdlib.debugging;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Program;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.types.Primitive;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * Makes calls of the runtime's {@code observer/probes.lx}.
 *
 * @param sites null in the library's code, whose accesses are reported at the program's call of it
 */
record Probes(Program program, @Nullable Sites sites) {
    Step call(Probe probe, Span span, Term... arguments) {
        Routine routine = program.routine(probe);
        List<Term> converted = new ArrayList<>();
        for (Term argument : arguments) {
            Type wanted = routine.type().parameters().get(converted.size()).type();
            converted.add(argument.type() == wanted ? argument : new Term.Convert(argument, wanted, span));
        }
        return new Step.Evaluate(new Term.Call(routine, converted, span));
    }

    /** A probe of a range of bytes. Unlike the others it never switches tasks, so {@code @unchecked} code may have it. */
    Step bytes(Term start, Term count, Access kind, Span span) {
        return call(Probe.BYTES, span, start, count, number(program.constant(kind), span));
    }

    static boolean isProbe(Routine routine) {
        for (Probe probe : Probe.values()) {
            if (probe.symbol().equals(routine.symbol())) {
                return true;
            }
        }
        return false;
    }

    int site(Span span, String... names) {
        return site(new Sites.Place(span, List.of(names), List.of(names)));
    }

    int site(Sites.Place place) {
        return sites == null || place.span().source().library()
                ? 0
                : sites.add(place, program.constant(ProbeEncoding.SITE_WIDTH));
    }

    static Term number(long value, Span span) {
        return new Term.Constant(value, Primitive.I64, span);
    }

    /** A term for the value that is safe to evaluate twice: itself if it cannot change, or else a new temporary. */
    static Term hold(Term value, List<Step> steps) {
        boolean fixed = value instanceof Term.Read(Place.OfLocal(Local local), Span _)
                && !local.reassigned()
                && !local.addressed()
                && !local.ref();
        return fixed || value instanceof Term.Constant ? value : Local.hold(value, steps);
    }

    /** Adds a call to the steps, so that a probe can follow it, and returns a term for its result. */
    static Term result(Term call, List<Step> steps) {
        if (call.type() != Primitive.VOID) {
            return hold(call, steps);
        }
        steps.add(new Step.Evaluate(call));
        return new Term.Constant(0, Primitive.VOID, call.span());
    }

    /** What a user would call an object: its expression if that is a plain path, and otherwise its type. */
    static String nameOf(Term object) {
        String text = object.span().text();
        boolean path =
                !text.isEmpty() && text.chars().allMatch(c -> Character.isLetterOrDigit(c) || "_.[]".indexOf(c) >= 0);
        return path ? text : "a " + object.type();
    }
}
