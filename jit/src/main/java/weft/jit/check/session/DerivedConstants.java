package weft.jit.check.session;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import weft.jit.check.api.NameChange;
import weft.jit.check.dependency.Changes;
import weft.jit.check.dependency.DependencyGraph;
import weft.jit.check.dependency.Dependent;
import weft.jit.check.dependency.Fact;
import weft.jit.check.dependency.Report;
import weft.jit.check.error.Problems;
import weft.jit.check.scope.Lazy;
import weft.jit.check.scope.Namespace;
import weft.jit.check.scope.Symbol;
import weft.jit.check.scope.UndoLog;
import weft.jit.check.typing.Constants;
import weft.jit.tree.Term;

/** Recomputes the constants of a session that were made from something that has changed. */
public final class DerivedConstants {
    private record Stale(Dependent.Constant subject, Term was) {}

    private final UndoLog undoLog;
    private final Changes changes;
    private final DependencyGraph graph;
    private final Report report;

    public DerivedConstants(UndoLog undoLog, Changes changes, DependencyGraph graph, Report report) {
        this.undoLog = undoLog;
        this.changes = changes;
        this.graph = graph;
        this.report = report;
    }

    /**
     * Every constant that depends on these is invalidated first, so that none is recomputed from the old value of
     * another.
     */
    void update(Collection<Dependent> direct) {
        List<Dependent> work = new ArrayList<>(direct);
        Set<Dependent> seen = new HashSet<>();
        List<Stale> all = new ArrayList<>();
        for (int i = 0; i < work.size(); i++) {
            Dependent dependent = work.get(i);
            if (dependent.subject() instanceof Dependent.Constant subject && seen.add(dependent) && isInUse(subject)) {
                Lazy<Term> value = subject.symbol().value();
                Term was = value.ifKnown();
                if (was != null) {
                    all.add(new Stale(subject, was));
                    value.set(null, undoLog);
                    work.addAll(graph.of(new Fact.ConstantValue(value)));
                }
            }
        }
        all.forEach(stale -> update(stale));
    }

    private static boolean isInUse(Dependent.Constant constant) {
        Namespace home = constant.namespace();
        if (home == null) {
            return true;
        }
        Symbol named = home.members.get(constant.symbol().decl().name().text());
        return (named instanceof Symbol.ModuleBinding bound ? bound.madeFrom() : named) == constant.symbol();
    }

    private void update(Stale stale) {
        Symbol.Constant constant = stale.subject().symbol();
        boolean local = stale.subject().namespace() == null;
        Problems problems = new Problems();
        problems.attempt(constant.value()::get);
        Term now = constant.value().ifKnown();
        if (now == null) {
            constant.value().set(stale.was(), undoLog);
            if (local) {
                changes.changed(new Fact.ConstantValue(constant.value()));
            } else {
                report.keeps(constant.symbol(), problems);
                report.note(constant.symbol(), NameChange.KEPT);
            }
        } else if (!Constants.withSpan(now, stale.was().span()).equals(stale.was())) {
            changes.changed(new Fact.ConstantValue(constant.value()));
            if (!local) {
                changes.changed(new Fact.Binding(constant.symbol()));
                report.note(constant.symbol(), NameChange.REBOUND);
            }
        }
    }
}
