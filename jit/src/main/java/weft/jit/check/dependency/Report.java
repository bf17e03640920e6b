package weft.jit.check.dependency;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.jit.check.api.Checked;
import weft.jit.check.api.HeldClosures;
import weft.jit.check.api.NameChange;
import weft.jit.check.error.Problems;
import weft.jit.source.Diagnostic;
import weft.jit.source.Span;
import weft.jit.types.Routine;

/** What one input of a session did to each name, and which code it could not bring up to date. */
public final class Report {
    private final Map<String, NameChange> nameChanges = new LinkedHashMap<>();

    /** The routines that it declared or made usable, called or not. */
    private final List<Routine> defined = new ArrayList<>();

    /** The symbols of the bodies that no longer do what the program says, each with what to call it. */
    private final Map<String, String> outdated = new LinkedHashMap<>();

    /** By subject, so that each has one notice at most, which can be withdrawn if it compiles after a later change. */
    private final Map<String, String> notices = new LinkedHashMap<>();

    public void beginInput() {
        nameChanges.clear();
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
        return (routine.isExpanded() ? "block at " : "closure at ")
                + span.source().name() + ":" + span.line();
    }

    public List<Routine> defined() {
        return List.copyOf(defined);
    }

    public Checked.SessionEffects effects(boolean holdsReplaced, HeldClosures heldClosures) {
        return new Checked.SessionEffects(
                new LinkedHashMap<>(nameChanges),
                List.copyOf(notices.values()),
                new LinkedHashMap<>(outdated),
                holdsReplaced,
                heldClosures);
    }

    public void define(Routine routine) {
        defined.add(routine);
    }

    public boolean hasChanged(String name) {
        return nameChanges.containsKey(name);
    }

    public void noteIfAbsent(String name, NameChange change) {
        nameChanges.putIfAbsent(name, change);
    }

    public void replaceChange(String name, NameChange was, NameChange now) {
        nameChanges.replace(name, was, now);
    }

    public void note(String name, NameChange change) {
        nameChanges.put(name, change);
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

    public void withdrawNotice(String subject) {
        notices.remove(subject);
    }
}
