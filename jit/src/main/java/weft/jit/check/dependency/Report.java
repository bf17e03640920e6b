package weft.jit.check.dependency;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.jit.check.api.Naming;
import weft.jit.check.error.Problems;
import weft.jit.source.Diagnostic;
import weft.jit.source.Span;
import weft.jit.types.Routine;

/** What one input of a session did to each name, and what could not follow it. */
public final class Report {
    public final Map<String, Naming> namings = new LinkedHashMap<>();

    /** The routines that it declared or made usable, called or not. */
    public final List<Routine> defined = new ArrayList<>();

    /** The symbols of the bodies that no longer do what the program says, each with what to call it. */
    public final Map<String, String> outdated = new LinkedHashMap<>();

    /** By what each is about, so that nothing is named twice, or named at all if it follows in the end. */
    private final Map<String, String> notices = new LinkedHashMap<>();

    public void beginInput() {
        namings.clear();
        defined.clear();
        outdated.clear();
        notices.clear();
    }

    public static String describe(Routine routine) {
        if (!routine.is(Routine.Trait.CLOSURE)) {
            return routine.toString();
        }
        if (routine.is(Routine.Trait.LIBRARY)) {
            return "function value " + routine.name();
        }
        Span span = routine.span();
        return (routine.is(Routine.Trait.EXPANDED) ? "block at " : "closure at ")
                + span.source().name() + ":" + span.line();
    }

    public List<String> notices() {
        return new ArrayList<>(notices.values());
    }

    public void name(String name, Naming naming) {
        namings.put(name, naming);
    }

    public void outdate(Routine routine) {
        outdated.put(routine.symbol(), describe(routine));
    }

    public void say(String subject, String predicate) {
        notices.put(subject, subject + " " + predicate);
    }

    public void keeps(String subject, Problems why) {
        say(
                subject,
                "no longer compiles, and keeps the old definitions: "
                        + why.first().message());
    }

    public void keepsWhereHeld(String closure, Problems why) {
        say(
                closure,
                "keeps the old definitions wherever it is still held: "
                        + why.first().message());
    }

    public void waits(String subject, Problems why, boolean replaces) {
        Diagnostic first = why.first();
        if (why.areAllUnknownFunctions() && first.cause() instanceof Diagnostic.UnknownFunction(String missing)) {
            say(
                    subject,
                    "can be used once " + missing + " is defined"
                            + (first.help() == null ? "" : " (" + first.help() + ")")
                            + (replaces ? ", and until then its callers keep the old one" : ""));
        } else {
            say(subject, "still cannot be used: " + first.message());
        }
    }

    public void follows(String subject) {
        notices.remove(subject);
    }
}
