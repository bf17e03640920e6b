package weft.jit.check;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import weft.jit.tree.Term;

/** Works out again the constants of a session that were made from something that has changed. */
final class DerivedConstants {
    private record Stale(Dependent.Constant subject, Term was) {}

    private DerivedConstants() {}

    /** All that they lead to are forgotten first, so that none is made from the old value of another. */
    static void update(World world, Collection<Dependent> direct) {
        Redefinitions redefinitions = world.redefinitions;
        List<Dependent> work = new ArrayList<>(direct);
        Set<Dependent> seen = new HashSet<>();
        List<Stale> all = new ArrayList<>();
        for (int i = 0; i < work.size(); i++) {
            Dependent dependent = work.get(i);
            if (dependent.subject instanceof Dependent.Constant subject && seen.add(dependent) && isInUse(subject)) {
                Lazy<Term> value = subject.symbol().value();
                Term was = value.ifKnown();
                if (was != null) {
                    all.add(new Stale(subject, was));
                    value.set(null, world.journal);
                    work.addAll(redefinitions.reliances.of(new Fact.Value(value)));
                }
            }
        }
        all.forEach(stale -> update(world, stale));
    }

    private static boolean isInUse(Dependent.Constant constant) {
        Namespace home = constant.namespace();
        if (home == null) {
            return true;
        }
        Symbol named = home.members.get(constant.symbol().decl().name().text());
        return (named instanceof Symbol.Taught taught ? taught.madeFrom() : named) == constant.symbol();
    }

    private static void update(World world, Stale stale) {
        Redefinitions redefinitions = world.redefinitions;
        Symbol.Constant constant = stale.subject().symbol();
        boolean local = stale.subject().namespace() == null;
        Problems problems = new Problems();
        problems.attempt(constant.value()::get);
        Term now = constant.value().ifKnown();
        if (now == null) {
            constant.value().set(stale.was(), world.journal);
            if (local) {
                redefinitions.changed(new Fact.Value(constant.value()));
            } else {
                redefinitions.report.keeps(constant.symbol(), problems);
                redefinitions.report.name(constant.symbol(), Naming.KEPT);
            }
        } else if (!Constants.moved(now, stale.was().span()).equals(stale.was())) {
            redefinitions.changed(new Fact.Value(constant.value()));
            if (!local) {
                redefinitions.changed(new Fact.Binding(constant.symbol()));
                redefinitions.report.name(constant.symbol(), Naming.ANEW);
            }
        }
    }
}
