package weft.jit.check.session;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.jit.check.api.Checked;
import weft.jit.check.dependency.Changes;
import weft.jit.check.dependency.DependencyGraph;
import weft.jit.check.dependency.Dependent;
import weft.jit.check.dependency.Fact;
import weft.jit.check.dependency.LiveClosures;
import weft.jit.check.dependency.Rebindings;
import weft.jit.check.dependency.Recorder;
import weft.jit.check.dependency.Report;
import weft.jit.check.error.Problems;
import weft.jit.check.program.Redirects;
import weft.jit.check.scope.Symbol;
import weft.jit.tree.Body;
import weft.jit.types.Routine;

/**
 * Keeps a session up to date as names are defined again, so that a call which starts now does what it would in a script
 * of the newest definitions. A change is a {@link Fact} that no longer holds. The {@link DependencyGraph} says what
 * relied on it, and each of those is checked again, which may change more facts. What no longer compiles is named in
 * the {@link Report}.
 */
public final class Redefinitions {

    private final Changes changes;
    private final DependencyGraph graph;
    private final LiveClosures liveClosures;
    private final Rebindings rebindings;
    private final Recorder recorder;
    private final Report report;
    private final Redirects redirects;
    private final DerivedConstants derivedConstants;
    private final FreeFunctions freeFunctions;
    private final StaleCode staleCode;

    public Redefinitions(
            Changes changes,
            DependencyGraph graph,
            LiveClosures liveClosures,
            Rebindings rebindings,
            Recorder recorder,
            Report report,
            Redirects redirects,
            DerivedConstants derivedConstants,
            FreeFunctions freeFunctions,
            StaleCode staleCode) {
        this.changes = changes;
        this.graph = graph;
        this.liveClosures = liveClosures;
        this.rebindings = rebindings;
        this.recorder = recorder;
        this.report = report;
        this.redirects = redirects;
        this.derivedConstants = derivedConstants;
        this.freeFunctions = freeFunctions;
        this.staleCode = staleCode;
    }

    public void beginInput() {
        report.beginInput();
        changes.beginInput();
        recorder.beginInput();
        staleCode.beginInput();
        graph.beginInput();
        redirects.beginInput();
        rebindings.beginInput();
        freeFunctions.beginInput();
        liveClosures.beginInput();
    }

    /** Notes what this input's own text declares. */
    public void declared(List<Symbol> symbols) {
        freeFunctions.markWritten(symbols);
    }

    /** Brings constants and signatures up to date, as must be done before any code that uses them is checked. */
    public void propagate() {
        invalidateDependents();
        for (List<Changes.Change> batch = changes.takeNames(); !batch.isEmpty(); batch = changes.takeNames()) {

            // Functions go last: whether callers notice one depends on the types and constants in its signature.
            for (boolean last : new boolean[] {false, true}) {
                batch.stream()
                        .filter(change -> (change.symbol() instanceof Symbol.Function) == last)
                        .forEach(freeFunctions::take);
                invalidateDependents();
            }
        }
    }

    private void invalidateDependents() {
        Map<Dependent, Fact> declarations = new LinkedHashMap<>();
        for (List<Fact> facts = changes.takeFacts(); !facts.isEmpty(); facts = changes.takeFacts()) {
            List<Dependent> constants = new ArrayList<>();
            for (Fact fact : facts) {
                boolean retry = fact instanceof Fact.AnyChangeTo;
                for (Dependent dependent : retry ? graph.take(fact) : graph.of(fact)) {
                    switch (dependent.subject()) {
                        case Dependent.Constant _ -> constants.add(dependent);
                        case Dependent.Declaration _ -> declarations.putIfAbsent(dependent, fact);
                        case Dependent.PendingFunction(Symbol.Function function) ->
                            freeFunctions.wake(function, dependent, fact);
                        case Dependent.Code code -> staleCode.add(dependent, code.routine(), fact);
                        case Dependent.Inspection _ -> {}
                        case null -> graph.drop(dependent);
                    }
                }
            }
            derivedConstants.update(constants);
        }
        declarations.forEach(freeFunctions::declareAgain);
    }

    /** Checks this input's functions, and then all that they and its other declarations affect. */
    public void settle(Problems problems) {
        freeFunctions.checkWritten(problems);
        problems.throwIfAny();
        do {
            propagate();
        } while (freeFunctions.checkNext() || staleCode.reviseNext() || freeFunctions.redirectNext());
        staleCode.finishInput();
        freeFunctions.finishInput();
        scheduleRedirects();
    }

    /** Makes earlier code follow the changes so far, in the middle of an input. */
    public void catchUp() {
        do {
            propagate();
        } while (staleCode.reviseNext() || freeFunctions.redirectNext());
        scheduleRedirects();
    }

    private void scheduleRedirects() {
        redirects
                .takeRedirects()
                .forEach((entry, target) -> rebindings.schedule(entry, target, recorder.dependentOf(target)));
    }

    /** Drops what is recorded of an entry or a closure that will not be compiled again. */
    public void forget(Routine routine) {
        graph.forget(routine);
        liveClosures.forget(routine);
    }

    /** What this input comes to, once it has settled. */
    public Checked result(Body entry, boolean declares) {
        return new Checked(
                entry.routine(),
                declares,
                report.defined(),
                rebindings.stages(),
                report.effects(rebindings.hasOrphans(), liveClosures.heldClosures()));
    }
}
