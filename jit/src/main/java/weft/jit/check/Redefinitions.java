package weft.jit.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;
import weft.jit.tree.Body;
import weft.jit.tree.Term;
import weft.jit.types.Routine;

/**
 * Keeps a session in step as names get new meanings, so that a call which starts now does what it would in a script of
 * the newest definitions. A change is a {@link Fact} that no longer holds. {@link Reliances} says what relied on it, and
 * each of those is worked out again, which may change more facts. What cannot follow is named in the {@link Report}.
 */
final class Redefinitions {
    /** @param symbol null if the program no longer has the name */
    record Change(
            Namespace namespace,
            Name name,
            @Nullable Symbol old,
            @Nullable Symbol symbol) {
        String qualified() {
            return namespace.qualify(name.text());
        }
    }

    final Reliances reliances;
    final Entries entries;
    final Inspections inspections;
    final Revisions revisions;
    final Forwarders forwarders;
    final Rebindings rebindings;
    final FreeFunctions functions;
    final LiveClosures closures;
    Report report = new Report();
    StaleCode stale;

    private final World world;
    private final List<Change> changes = new ArrayList<>();
    private final SequencedSet<Fact> changed = new LinkedHashSet<>();

    private final Map<Routine, Dependent> checked = new HashMap<>();
    private final List<Dependent> closuresOfStatement = new ArrayList<>();

    Redefinitions(World world) {
        this.world = world;
        reliances = new Reliances(world.journal);
        entries = new Entries(world, this);
        inspections = new Inspections(world, this);
        revisions = new Revisions(world, this);
        forwarders = new Forwarders(world, this);
        rebindings = new Rebindings(world, this);
        functions = new FreeFunctions(world, this);
        closures = new LiveClosures(world, this);
        stale = new StaleCode(world, this);
    }

    void beginInput() {
        report = new Report();
        changes.clear();
        changed.clear();
        checked.clear();
        stale = new StaleCode(world, this);
        closuresOfStatement.clear();
        reliances.beginInput();
        entries.beginInput();
        rebindings.beginInput();
        functions.beginInput();
        closures.beginInput();
    }

    void beginStatement() {
        closuresOfStatement.clear();
    }

    /** Whether every call of a function goes through an entry that can be redirected. */
    boolean canRedirect(Symbol.Function function) {
        return world.session
                && !function.scope().namespace.library
                && function.self() == null
                && function.decl().body() != null;
    }

    /** A scope in which what is looked up is relied on by {@code subject}, if a later input could change it. */
    Scope noting(Scope scope, Dependent.@Nullable Subject subject) {
        return world.session && !scope.namespace.library ? scope.noting(reliances.dependent(subject)) : scope.child();
    }

    /** The scope for a closure's parameters, inside the scope where it stands. */
    Scope notingInClosure(Scope scope) {
        return world.session && !scope.namespace.library
                ? scope.remembering().noting(new Dependent(reliances, scope.dependent(), null))
                : scope.child();
    }

    /** Code that uses nothing which can change stays free to be inlined. */
    void checked(Routine routine, Dependent dependent) {
        if (dependent.usesRedefinable && !routine.is(Routine.Trait.NAKED)) {
            routine.markPatchable();
        }
        if (routine.is(Routine.Trait.CLOSURE)) {
            closures.checked(routine, dependent);
        }
        checked.put(routine, dependent);
    }

    /** @param lambda null for a block that a statement runs once, which no later call can start */
    void checkedClosure(Routine routine, Scope scope, Closures.@Nullable Lambda lambda) {
        Dependent dependent = scope.dependent();
        if (dependent != null && !routine.is(Routine.Trait.LIBRARY)) {
            dependent.subject = new Dependent.Code(routine, lambda);
            if (lambda != null) {
                checked(routine, dependent);
            } else {
                closures.checked(routine, dependent);
            }
            closuresOfStatement.add(dependent);
            reliances.own(routine, dependent);
        }
    }

    /** Notes where the closures among a call's arguments go. The receiver of a method is not in the list. */
    void passed(Routine callee, List<Term> arguments) {
        if (!callee.is(Routine.Trait.LIBRARY)
                || callee.is(Routine.Trait.INTRINSIC)
                || callee.is(Routine.Trait.EXTERN)) {
            return;
        }
        int first = callee.type().parameters().size() - arguments.size();
        for (int i = 0; i < arguments.size(); i++) {
            Dependent closure =
                    arguments.get(i) instanceof Term.Closure(Body body, Span _) ? checked.get(body.routine()) : null;
            if (closure != null && closure.subject instanceof Dependent.Code code && code.lambda() != null) {
                closure.passedAs = new Dependent.Argument(callee, first + i);
            }
        }
    }

    /** The dependent of a routine that this input has checked. */
    @Nullable
    Dependent dependentOf(Routine routine) {
        return checked.get(routine);
    }

    /** Forgets the dead closures before a declaration can make any of them stale. */
    void beforeDeclaring(Namespace namespace, Name name) {
        boolean replaces =
                namespace.members.containsKey(name.text()) && !name.text().equals("_");
        if (replaces || reliances.isReliedOn(new Fact.Binding(namespace.qualify(name.text())))) {
            closures.sweep();
        }
    }

    void defined(Namespace namespace, Name name, @Nullable Symbol old, Symbol symbol) {
        Change change = new Change(namespace, name, old, symbol);
        Rebindings.Rebinding rebinding = new Rebindings.Rebinding(namespace, name, old);
        if (!Declarations.isVariable(symbol)) {
            rebindings.replaced(rebinding);
        } else if (old != null || world.library.members.containsKey(name.text())) {
            rebindings.add(rebinding);
            // In `var f = (x) => f(x) + 1;` the closure means the earlier f.
            for (Dependent closure : closuresOfStatement) {
                if (reliances.remove(closure, new Fact.Binding(change.qualified()))) {
                    functions.keepEntries(change.qualified());
                }
            }
        }
        if (old instanceof Symbol.Generic) {
            stale.noteTypeDeclaredAgain();
        }
        report.name(change.qualified(), Naming.ANEW);
        changes.add(change);
    }

    /** Gives a name back the meaning that it had. */
    void restore(Namespace namespace, Name name, @Nullable Symbol symbol) {
        changes.add(new Change(namespace, name, namespace.members.get(name.text()), symbol));
        world.journal.remove(namespace.members, name.text());
        if (symbol != null) {
            world.journal.put(namespace.members, name.text(), symbol);
        }
    }

    void changed(Fact fact) {
        changed.add(fact);
        touched(fact);
    }

    void touched(Fact fact) {
        changed.add(new Fact.Untouched(fact));
    }

    void superseded(Routine previous, Routine routine, Entries.Key key) {
        touched(new Fact.Does(key));
        Symbol.Function was = world.routines.declared(previous);
        Symbol.Function now = world.routines.declared(routine);
        if (was != null && (now == null || now.decl() != was.decl())) {
            revisions.versionsOf(previous).forEach(report::outdate);
        }
    }

    void leftBehind(Routine entry, Entries.Key key) {
        changed(new Fact.Reaches(key));
        if (revisions.hasFixedCallers(entry)) {
            report.say(entry.toString(), "keeps the old definitions in virtual calls, and where the library calls it");
        }
    }

    /** Brings constants and signatures up to date, as must be done before any code that uses them is checked. */
    void propagate() {
        spread();
        while (!changes.isEmpty()) {
            List<Change> batch = List.copyOf(changes);
            changes.clear();
            // Functions go last: whether callers notice one depends on the types and constants in its signature.
            for (boolean last : new boolean[] {false, true}) {
                batch.stream()
                        .filter(change -> (change.symbol() instanceof Symbol.Function) == last)
                        .forEach(functions::take);
                spread();
            }
        }
    }

    private void spread() {
        Map<Dependent, Fact> declarations = new LinkedHashMap<>();
        while (!changed.isEmpty()) {
            List<Fact> facts = List.copyOf(changed);
            changed.clear();
            List<Dependent> constants = new ArrayList<>();
            for (Fact fact : facts) {
                boolean retry = fact instanceof Fact.Untouched;
                for (Dependent dependent : retry ? reliances.take(fact) : reliances.of(fact)) {
                    switch (dependent.subject) {
                        case Dependent.Constant _ -> constants.add(dependent);
                        case Dependent.Declaration _ -> declarations.putIfAbsent(dependent, fact);
                        case Dependent.Unfinished(Symbol.Function function) ->
                            functions.wake(function, dependent, fact);
                        case Dependent.Code code -> stale.add(dependent, code.routine(), fact);
                        case Dependent.Inspection _ -> {}
                        case null -> reliances.drop(dependent);
                    }
                }
            }
            DerivedConstants.update(world, constants);
        }
        declarations.forEach(functions::declareAgain);
    }

    /** Checks this input's functions, and then all that they and its other declarations affect. */
    void settle(Problems problems) {
        functions.checkWritten(problems);
        problems.throwIfAny();
        do {
            propagate();
        } while (functions.checkNext() || stale.reviseNext() || functions.redirectNext());
        stale.finishInput();
        functions.finishInput();
        scheduleRedirects();
    }

    /** An input may give a name to several variables in turn. Earlier code follows each before the next takes over. */
    void beforeDefining(Namespace namespace, Name name) {
        if (rebindings.includes(namespace, name)) {
            do {
                propagate();
            } while (stale.reviseNext() || functions.redirectNext());
            scheduleRedirects();
        }
    }

    private void scheduleRedirects() {
        entries.takeRedirects().forEach((entry, target) -> {
            Dependent dependent = checked.get(target);
            rebindings.schedule(entry, target, dependent == null ? Set.of() : dependent.facts);
        });
    }
}
