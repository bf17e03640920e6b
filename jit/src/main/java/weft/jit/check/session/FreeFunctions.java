package weft.jit.check.session;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import weft.jit.check.api.NameChange;
import weft.jit.check.declaration.Definitions;
import weft.jit.check.dependency.CallKey;
import weft.jit.check.dependency.Changes;
import weft.jit.check.dependency.ClosureText;
import weft.jit.check.dependency.DependencyGraph;
import weft.jit.check.dependency.Dependent;
import weft.jit.check.dependency.EntryPoints;
import weft.jit.check.dependency.Fact;
import weft.jit.check.dependency.Forwarders;
import weft.jit.check.dependency.Report;
import weft.jit.check.dependency.Revisions;
import weft.jit.check.error.Problems;
import weft.jit.check.program.CallGraph;
import weft.jit.check.program.Redirects;
import weft.jit.check.program.Roots;
import weft.jit.check.routine.Routines;
import weft.jit.check.routine.Use;
import weft.jit.check.scope.Mode;
import weft.jit.check.scope.Namespace;
import weft.jit.check.scope.Symbol;
import weft.jit.check.scope.UndoLog;
import weft.jit.source.CompileError;
import weft.jit.syntax.ast.Decl;
import weft.jit.types.Routine;

/**
 * Checks a session's free functions, and redirects compiled calls of their names to them. A function that calls an
 * undefined one is left pending. One whose signature names something that has changed is declared again, and gets its
 * old declaration back if the new one does not compile.
 */
public final class FreeFunctions {

    private final Mode mode;
    private final UndoLog undoLog;
    private final Routines routines;
    private final Changes changes;
    private final EntryPoints entryPoints;
    private final Forwarders forwarders;
    private final DependencyGraph graph;
    private final Report report;
    private final Revisions revisions;
    private final Definitions definitions;
    private final CallGraph callGraph;
    private final Redirects redirects;
    private final Roots roots;
    private final PendingFunctions pendingFunctions;

    /** By the symbol of a function that was declared again, the one to go back to. */
    private final Map<String, Symbol.Function> fallbacks = new HashMap<>();

    /** For each waiting function's symbol, the fault that the user was last told of. */
    private final Map<String, String> reported = new HashMap<>();

    private final SequencedMap<String, Symbol.Function> unchecked = new LinkedHashMap<>();
    private final SequencedMap<String, Forwarders.Definition> unredirected = new LinkedHashMap<>();
    private final Map<String, Symbol.Function> postponed = new HashMap<>();
    private final Set<String> written = new HashSet<>();
    private final Set<String> restored = new HashSet<>();

    public FreeFunctions(
            Mode mode,
            UndoLog undoLog,
            Routines routines,
            Changes changes,
            EntryPoints entryPoints,
            Forwarders forwarders,
            DependencyGraph graph,
            Report report,
            Revisions revisions,
            Definitions definitions,
            CallGraph callGraph,
            Redirects redirects,
            Roots roots,
            PendingFunctions pendingFunctions) {
        this.mode = mode;
        this.undoLog = undoLog;
        this.routines = routines;
        this.changes = changes;
        this.entryPoints = entryPoints;
        this.forwarders = forwarders;
        this.graph = graph;
        this.report = report;
        this.revisions = revisions;
        this.definitions = definitions;
        this.callGraph = callGraph;
        this.redirects = redirects;
        this.roots = roots;
        this.pendingFunctions = pendingFunctions;
    }

    void beginInput() {
        unchecked.clear();
        unredirected.clear();
        postponed.clear();
        written.clear();
        restored.clear();
    }

    /** Notes the functions that this input's own text declares. */
    void markWritten(List<Symbol> declared) {
        for (Symbol symbol : declared) {
            if (symbol instanceof Symbol.Function function) {
                written.add(function.symbol());
            }
        }
    }

    void take(Changes.Change change) {
        String name = change.qualified();
        Fact binding = new Fact.Binding(name);
        if (change.old() instanceof Symbol.Function old
                && change.symbol() instanceof Symbol.Function function
                && isSameToCallers(old, function)) {
            report.replaceChange(name, NameChange.REBOUND, NameChange.IN_PLACE);
            changes.touched(binding);
            if (!old.decl().parameterNames().equals(function.decl().parameterNames())) {
                changes.changed(new Fact.ParameterNames(change.qualified()));
            }
        } else {
            changes.changed(binding);
        }
        if (change.old() != null) {
            pendingFunctions.redefined(change.old());
        }
        if (change.symbol() instanceof Symbol.Function function) {
            unchecked.put(name, function);
        } else if (change.symbol() != null) {
            unredirected.put(name, new Forwarders.Definition(change.namespace(), change.name(), change.symbol()));
        }
    }

    /** Whether a call of either is checked in just the same way, so that callers need not be checked again. */
    private boolean isSameToCallers(Symbol.Function old, Symbol.Function function) {
        if (!isPlain(old)
                || !isPlain(function)
                || pendingFunctions.holds(old)
                || !marks(old).equals(marks(function))) {
            return false;
        }
        try {
            return instanceOf(old).type().equals(instanceOf(function).type());
        } catch (CompileError _) {
            // It is reported when the function is checked.
            return false;
        }
    }

    private boolean isPlain(Symbol.Function function) {
        Decl.Function decl = function.decl();
        return mode.canRedirect(function)
                && decl.typeParameters().isEmpty()
                && decl.parameters().stream().allMatch(parameter -> parameter.fallback() == null)
                && decl.annotations().stream().allMatch(each -> each.arguments().isEmpty());
    }

    private static List<String> marks(Symbol.Function function) {
        return function.scope().annotationsWith(function.decl().annotations()).stream()
                .map(annotation -> annotation.name().text())
                .toList();
    }

    private Routine instanceOf(Symbol.Function function) {
        return routines.instance(function, List.of(), function.decl().name().span());
    }

    /** For a signature or a layout that relied on a fact. A type is never declared again, since its objects may live. */
    void declareAgain(Dependent dependent, Fact fact) {
        if (!(dependent.subject() instanceof Dependent.Declaration(Namespace namespace, String name))) {
            return;
        }
        Symbol symbol = namespace.members.get(name);
        if (symbol instanceof Symbol.Function old && Dependent.of(old.scope()) == dependent) {
            declareAgain(old);
        } else if (!(symbol instanceof Symbol.Generic type && Dependent.of(type.scope()) == dependent)
                && !(symbol instanceof Symbol.Alias alias && Dependent.of(alias.scope()) == dependent)) {
            graph.remove(dependent, fact);
        } else if (fact instanceof Fact.Binding(String cause)) {
            report.say(namespace.qualify(name), "keeps the old " + cause + " until it is declared again");
            report.note(namespace.qualify(name), NameChange.KEPT);
        }
    }

    private void declareAgain(Symbol.Function old) {
        if (!restored.contains(old.symbol())) {
            Symbol.Function function = definitions.function(old.decl(), old.scope());
            if (written.contains(old.symbol())) {
                written.add(function.symbol());
            } else if (!pendingFunctions.holds(old)) {
                undoLog.put(fallbacks, function.symbol(), fallbacks.getOrDefault(old.symbol(), old));
            }
            definitions.replace(old.scope().namespace, old.decl().name(), function);
        }
    }

    /** Queues a pending function to be checked again, since a fact that its last check looked at has changed. */
    void wake(Symbol.Function function, Dependent retrier, Fact fact) {
        Symbol.Function fallback = fallbacks.get(function.symbol());
        if (fallback != null && restored.contains(fallback.symbol())) {
            retrier.relyOn(fact);
            return;
        }
        graph.drop(retrier);
        if (function.isCurrent()) {
            unchecked.put(function.qualifiedName(), function);
        } else if (fallback != null && fallback.isCurrent()) {
            declareAgain(fallback);
        }
    }

    void wakeOwnerOf(Routine routine) {
        Symbol.Function function = routines.declared(routine);
        if (function != null && pendingFunctions.holds(function)) {
            unchecked.put(function.qualifiedName(), function);
        }
    }

    /**
     * An error in a function that this input wrote rejects the input, unless it is only a call of an undefined
     * function.
     */
    void checkWritten(Problems problems) {
        for (Symbol.Function function : List.copyOf(unchecked.values())) {
            if (written.contains(function.symbol())) {
                unchecked.remove(function.qualifiedName());
                boolean replaces = !entryPoints.keysOf(function.qualifiedName()).isEmpty();
                Problems why = pendingFunctions.check(function);
                if (why == null) {
                    accept(function, true);
                } else if (why.areAllUnknownFunctions()) {
                    postponed.put(function.qualifiedName(), function);
                    report.waits(function.toString(), why, replaces);
                } else {
                    problems.attempt(why::throwIfAny);
                }
            }
        }
    }

    boolean checkNext() {
        Map.Entry<String, Symbol.Function> next = unchecked.pollFirstEntry();
        if (next != null && next.getValue().isCurrent()) {
            Symbol.Function function = next.getValue();
            boolean waited = pendingFunctions.holds(function);
            Problems why = pendingFunctions.check(function);
            if (why == null) {
                accept(function, waited);
            } else {
                reject(function, why);
            }
        }
        return next != null;
    }

    private void accept(Symbol.Function function, boolean newlyUsable) {
        String name = function.qualifiedName();
        undoLog.remove(fallbacks, function.symbol());
        roots.of(function, new Problems()).forEach(root -> report.define(root.routine()));
        if (newlyUsable) {
            changes.touched(new Fact.Binding(name));
            report.noteIfAbsent(name, NameChange.IN_PLACE);
        }
        if (postponed.remove(name) != null) {
            report.withdrawNotice(function.toString());
        }
        unredirected.put(
                name,
                new Forwarders.Definition(
                        function.scope().namespace, function.decl().name(), function));
    }

    private void reject(Symbol.Function function, Problems why) {
        Symbol.Function fallback = fallbacks.get(function.symbol());
        if (fallback != null) {
            restored.add(fallback.symbol());
            changes.restore(function.scope().namespace, function.decl().name(), fallback);
            report.keeps(function.toString(), why);
            report.note(function.qualifiedName(), NameChange.KEPT);
            return;
        }
        if (report.hasChanged(function.qualifiedName())) {
            postponed.put(function.qualifiedName(), function);
        }
        // A function that stays broken is named once for each fault.
        String message = why.first().message();
        if (pendingFunctions.faultOf(function) != null
                && !why.areAllUnknownFunctions()
                && !message.equals(reported.get(function.symbol()))) {
            undoLog.put(reported, function.symbol(), message);
            report.waits(function.toString(), why, false);
        }
    }

    /**
     * Redirects the entry points of one name to its new definition, where their calls still fit. Returns false if no
     * name was waiting.
     */
    boolean redirectNext() {
        Map.Entry<String, Forwarders.Definition> next = unredirected.pollFirstEntry();
        if (next != null && next.getValue().isCurrent()) {
            String name = next.getKey();
            Forwarders.Definition definition = next.getValue();
            Dependent retrier = graph.dependent(
                    definition.symbol() instanceof Symbol.Function function
                            ? new Dependent.PendingFunction(function)
                            : null);
            boolean held = mayHoldOldFunction(name, definition);
            for (CallKey key : entryPoints.keysOf(name)) {
                if ((held || !redirect(definition, key, retrier)) && report.hasChanged(name)) {
                    outdateCalls(key);
                }
            }
        }
        return next != null;
    }

    private boolean redirect(Forwarders.Definition definition, CallKey key, Dependent retrier) {
        Problems failed = graph.attempt(retrier, problems -> {
            Routine routine = revisions.latestOf(forwarders.of(definition, key));
            callGraph.complete(List.of(new Use(routine, definition.name().span())), problems);
            if (problems.failures() == 0) {
                redirects.install(routine);
            }
        });
        return failed.failures() == 0;
    }

    /** After {@code var f = cached(f);} a call of the old function must not come back to the variable. */
    private boolean mayHoldOldFunction(String name, Forwarders.Definition definition) {
        return Symbol.isVariable(definition.symbol())
                && !entryPoints.keysOf(name).isEmpty()
                && (changes.capturesOldFunction(name)
                        || graph.of(new Fact.Binding(name)).stream().anyMatch(this::isValueOfReplacedFunction));
    }

    /** Whether this is the body of a named function's value, and the name is now a variable's. */
    boolean isValueOfReplacedFunction(Dependent dependent) {
        return dependent.subject() instanceof Dependent.Code(Routine routine, ClosureText lambda)
                && lambda == null
                && routine.is(Routine.Trait.CLOSURE)
                && routine.is(Routine.Trait.LIBRARY)
                && Symbol.isVariable(
                        routines.origin(routine).scope().namespace.members.get(routine.name()));
    }

    void finishInput() {
        postponed.forEach((name, function) -> {
            if (function.isCurrent()) {
                report.note(name, NameChange.WAITING);
            }
        });
    }

    /** For calls that no longer fit the function that they name, and so go on reaching the old one. */
    private void outdateCalls(CallKey key) {
        revisions.versionsOf(entryPoints.newest(key)).forEach(report::outdate);
        for (Dependent caller : graph.of(new Fact.CallTarget(key))) {
            if (caller.subject() instanceof Dependent.Code code) {
                report.outdate(code.routine());
            }
        }
    }
}
