package weft.jit.check.dependency;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.check.api.NameChange;
import weft.jit.check.scope.Namespace;
import weft.jit.check.scope.Namespaces;
import weft.jit.check.scope.Symbol;
import weft.jit.check.scope.UndoLog;
import weft.jit.syntax.ast.Name;

/** The names that an input of a session has defined and the facts that it has changed, until their dependents have been told. */
public final class Changes {

    /** @param symbol null if the program no longer has the name */
    public record Change(
            Namespace namespace,
            Name name,
            @Nullable Symbol old,
            @Nullable Symbol symbol) {
        public String qualified() {
            return namespace.qualify(name.text());
        }
    }

    private final Namespaces namespaces;
    private final UndoLog undoLog;
    private final DependencyGraph graph;
    private final LiveClosures liveClosures;
    private final Rebindings rebindings;
    private final Recorder recorder;
    private final Report report;

    private final List<Change> changes = new ArrayList<>();
    private final SequencedSet<Fact> changed = new LinkedHashSet<>();

    /** The functions whose name a variable has taken that may hold a closure which calls them. */
    private final Set<String> capturedFunctions = new HashSet<>();

    private boolean declaresTypeAgain;

    public Changes(
            Namespaces namespaces,
            UndoLog undoLog,
            DependencyGraph graph,
            LiveClosures liveClosures,
            Rebindings rebindings,
            Recorder recorder,
            Report report) {
        this.namespaces = namespaces;
        this.undoLog = undoLog;
        this.graph = graph;
        this.liveClosures = liveClosures;
        this.rebindings = rebindings;
        this.recorder = recorder;
        this.report = report;
    }

    public void beginInput() {
        changes.clear();
        changed.clear();
        capturedFunctions.clear();
        declaresTypeAgain = false;
    }

    /** Forgets the dead closures before a declaration can make any of them stale. */
    public void beforeDeclaring(Namespace namespace, Name name) {
        boolean replaces =
                namespace.members.containsKey(name.text()) && !name.text().equals("_");
        if (replaces || graph.isReliedOn(new Fact.Binding(namespace.qualify(name.text())))) {
            liveClosures.sweep();
        }
    }

    public void defined(Namespace namespace, Name name, @Nullable Symbol old, Symbol symbol) {
        Change change = new Change(namespace, name, old, symbol);
        Rebindings.Rebinding rebinding = new Rebindings.Rebinding(namespace, name, old);
        if (!Symbol.isVariable(symbol)) {
            rebindings.replaced(rebinding);
        } else if (old != null || namespaces.library().members.containsKey(name.text())) {
            rebindings.add(rebinding);
            // In `var f = (x) => f(x) + 1;` the closure means the earlier f.
            if (recorder.detachClosuresOfStatement(new Fact.Binding(change.qualified()))) {
                capturedFunctions.add(change.qualified());
            }
        }
        declaresTypeAgain |= Symbol.isType(old);
        report.note(change.qualified(), NameChange.REBOUND);
        changes.add(change);
    }

    /** Gives a name back the meaning that it had. */
    public void restore(Namespace namespace, Name name, @Nullable Symbol symbol) {
        changes.add(new Change(namespace, name, namespace.members.get(name.text()), symbol));
        undoLog.remove(namespace.members, name.text());
        if (symbol != null) {
            undoLog.put(namespace.members, name.text(), symbol);
        }
    }

    public void changed(Fact fact) {
        changed.add(fact);
        touched(fact);
    }

    public void touched(Fact fact) {
        changed.add(new Fact.AnyChangeTo(fact));
    }

    public List<Change> takeNames() {
        List<Change> taken = List.copyOf(changes);
        changes.clear();
        return taken;
    }

    public List<Fact> takeFacts() {
        List<Fact> taken = List.copyOf(changed);
        changed.clear();
        return taken;
    }

    /** Whether the variable that now has this name may hold code that calls the old function, which must stay as it is. */
    public boolean capturesOldFunction(String name) {
        return capturedFunctions.contains(name);
    }

    public boolean declaresTypeAgain() {
        return declaresTypeAgain;
    }
}
