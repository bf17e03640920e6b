package weft.jit.check;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import weft.jit.source.CompileError;
import weft.jit.syntax.ast.Decl;
import weft.jit.types.Routine;

/**
 * Takes a session's free functions from their declaration to their use. Each is checked, and may have to wait. Then the
 * entries that compiled code calls by its name are led to it. One whose signature names something that has changed is
 * declared again, and gets its old declaration back if the new one does not compile.
 */
final class FreeFunctions {
    private final World world;
    private final Redefinitions redefinitions;
    private final Waiting waiting;

    /** By the symbol of a function that was declared again, the one to go back to. */
    private final Map<String, Symbol.Function> fallbacks = new HashMap<>();

    /** For each waiting function's symbol, the fault that the user was last told of. */
    private final Map<String, String> reported = new HashMap<>();

    private final SequencedMap<String, Symbol.Function> unchecked = new LinkedHashMap<>();
    private final SequencedMap<String, Forwarders.Definition> unredirected = new LinkedHashMap<>();
    private final Map<String, Symbol.Function> postponed = new HashMap<>();
    private final Set<String> written = new HashSet<>();
    private final Set<String> restored = new HashSet<>();
    private final Set<String> keptEntries = new HashSet<>();

    FreeFunctions(World world, Redefinitions redefinitions) {
        this.world = world;
        this.redefinitions = redefinitions;
        this.waiting = new Waiting(world, redefinitions.reliances);
    }

    void beginInput() {
        unchecked.clear();
        unredirected.clear();
        postponed.clear();
        written.clear();
        restored.clear();
        keptEntries.clear();
    }

    Symbol.Function written(Decl.Function decl, Scope scope) {
        Symbol.Function function = declare(decl, scope);
        written.add(function.symbol());
        return function;
    }

    private Symbol.Function declare(Decl.Function decl, Scope scope) {
        String name = decl.name().text();
        Scope own = redefinitions.noting(scope, new Dependent.Declaration(scope.namespace, name));
        return new Symbol.Function(decl, own, world.newSymbol(scope.namespace, name), null);
    }

    /** The variable that now has this name may hold code that calls the old function, which must stay as it is. */
    void keepEntries(String name) {
        keptEntries.add(name);
    }

    void take(Redefinitions.Change change) {
        String name = change.qualified();
        Fact binding = new Fact.Binding(name);
        if (change.old() instanceof Symbol.Function old
                && change.symbol() instanceof Symbol.Function function
                && isSameToCallers(old, function)) {
            redefinitions.report.namings.replace(name, Naming.ANEW, Naming.IN_PLACE);
            redefinitions.touched(binding);
        } else {
            redefinitions.changed(binding);
        }
        if (change.old() != null) {
            waiting.redefined(change.old());
        }
        if (change.symbol() instanceof Symbol.Function function) {
            unchecked.put(name, function);
        } else if (change.symbol() != null) {
            unredirected.put(name, new Forwarders.Definition(change.namespace(), change.name(), change.symbol()));
        }
    }

    /** Whether a call of the one is checked exactly as a call of the other. */
    private boolean isSameToCallers(Symbol.Function old, Symbol.Function function) {
        if (!isPlain(old)
                || !isPlain(function)
                || waiting.holds(old)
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
        return redefinitions.canRedirect(function)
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
        return world.routines.instance(
                function, List.of(), function.decl().name().span());
    }

    /** For a signature or a layout that relied on a fact. A type is never declared again, since its objects may live. */
    void declareAgain(Dependent dependent, Fact fact) {
        if (!(dependent.subject instanceof Dependent.Declaration(Namespace namespace, String name))) {
            return;
        }
        Symbol symbol = namespace.members.get(name);
        if (symbol instanceof Symbol.Function old && old.scope().dependent() == dependent) {
            declareAgain(old);
        } else if (!(symbol instanceof Symbol.Generic type && type.scope().dependent() == dependent)) {
            redefinitions.reliances.remove(dependent, fact);
        } else if (fact instanceof Fact.Binding(String cause)) {
            redefinitions.report.say(namespace.qualify(name), "keeps the old " + cause + " until it is declared again");
            redefinitions.report.name(namespace.qualify(name), Naming.KEPT);
        }
    }

    private void declareAgain(Symbol.Function old) {
        if (!restored.contains(old.symbol())) {
            Symbol.Function function = declare(old.decl(), old.scope());
            if (written.contains(old.symbol())) {
                written.add(function.symbol());
            } else if (!waiting.holds(old)) {
                world.journal.put(fallbacks, function.symbol(), fallbacks.getOrDefault(old.symbol(), old));
            }
            world.declarations.replace(old.scope().namespace, old.decl().name(), function);
        }
    }

    /** Something has changed that a function's last attempt asked about. */
    void wake(Symbol.Function function, Dependent retrier, Fact fact) {
        Symbol.Function fallback = fallbacks.get(function.symbol());
        if (fallback != null && restored.contains(fallback.symbol())) {
            retrier.relyOn(fact);
            return;
        }
        redefinitions.reliances.drop(retrier);
        if (function.isCurrent()) {
            unchecked.put(function.qualifiedName(), function);
        } else if (fallback != null && fallback.isCurrent()) {
            declareAgain(fallback);
        }
    }

    void wakeOwnerOf(Routine routine) {
        Symbol.Function function = world.routines.declared(routine);
        if (function != null && waiting.holds(function)) {
            unchecked.put(function.qualifiedName(), function);
        }
    }

    /** A fault in a function that this input wrote is an error, unless it calls one that is still to be defined. */
    void checkWritten(Problems problems) {
        for (Symbol.Function function : List.copyOf(unchecked.values())) {
            if (written.contains(function.symbol())) {
                unchecked.remove(function.qualifiedName());
                boolean replaces =
                        !redefinitions.entries.keysOf(function.qualifiedName()).isEmpty();
                Problems why = waiting.check(function);
                if (why == null) {
                    accept(function, true);
                } else if (why.areAllUnknownFunctions()) {
                    postponed.put(function.qualifiedName(), function);
                    redefinitions.report.waits(function.toString(), why, replaces);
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
            boolean waited = waiting.holds(function);
            Problems why = waiting.check(function);
            if (why == null) {
                accept(function, waited);
            } else {
                reject(function, why);
            }
        }
        return next != null;
    }

    private void accept(Symbol.Function function, boolean isNews) {
        String name = function.qualifiedName();
        Report report = redefinitions.report;
        world.journal.remove(fallbacks, function.symbol());
        Roots.of(world, function, new Problems()).forEach(root -> report.defined.add(root.routine()));
        if (isNews) {
            redefinitions.touched(new Fact.Binding(name));
            report.namings.putIfAbsent(name, Naming.IN_PLACE);
        }
        if (postponed.remove(name) != null) {
            report.follows(function.toString());
        }
        unredirected.put(
                name,
                new Forwarders.Definition(
                        function.scope().namespace, function.decl().name(), function));
    }

    private void reject(Symbol.Function function, Problems why) {
        Report report = redefinitions.report;
        Symbol.Function fallback = fallbacks.get(function.symbol());
        if (fallback != null) {
            restored.add(fallback.symbol());
            redefinitions.restore(function.scope().namespace, function.decl().name(), fallback);
            report.keeps(function.toString(), why);
            report.name(function.qualifiedName(), Naming.KEPT);
            return;
        }
        if (report.namings.containsKey(function.qualifiedName())) {
            postponed.put(function.qualifiedName(), function);
        }
        // A function that stays broken is named once for each fault.
        String message = why.first().message();
        if (waiting.faultOf(function) != null
                && !why.areAllUnknownFunctions()
                && !message.equals(reported.get(function.symbol()))) {
            world.journal.put(reported, function.symbol(), message);
            report.waits(function.toString(), why, false);
        }
    }

    /** Leads each way in which compiled code calls a name to its new meaning, where such a call still fits. */
    boolean redirectNext() {
        Map.Entry<String, Forwarders.Definition> next = unredirected.pollFirstEntry();
        if (next != null && next.getValue().isCurrent()) {
            String name = next.getKey();
            Forwarders.Definition definition = next.getValue();
            Dependent retrier = redefinitions.reliances.dependent(
                    definition.symbol() instanceof Symbol.Function function
                            ? new Dependent.Unfinished(function)
                            : null);
            boolean held = mayHoldOldFunction(name, definition);
            for (Entries.Key key : redefinitions.entries.keysOf(name)) {
                if ((held || !redirect(definition, key, retrier)) && redefinitions.report.namings.containsKey(name)) {
                    redefinitions.stale.outdateCalls(key);
                }
            }
        }
        return next != null;
    }

    private boolean redirect(Forwarders.Definition definition, Entries.Key key, Dependent retrier) {
        Problems failed = redefinitions.reliances.attempt(retrier, problems -> {
            Routine routine = redefinitions.revisions.latestOf(redefinitions.forwarders.of(definition, key));
            world.bodies.complete(
                    List.of(new Bodies.Use(routine, definition.name().span())), problems);
            if (problems.failures() == 0) {
                redefinitions.entries.install(routine);
            }
        });
        return failed.failures() == 0;
    }

    /** After {@code var f = cached(f);} a call of the old function must not come back to the variable. */
    private boolean mayHoldOldFunction(String name, Forwarders.Definition definition) {
        return Declarations.isVariable(definition.symbol())
                && !redefinitions.entries.keysOf(name).isEmpty()
                && (keptEntries.contains(name)
                        || redefinitions.reliances.of(new Fact.Binding(name)).stream()
                                .anyMatch(this::isValueOfReplacedFunction));
    }

    /** Whether this is the body of a named function's value, and the name is now a variable's. */
    boolean isValueOfReplacedFunction(Dependent dependent) {
        return dependent.subject instanceof Dependent.Code(Routine routine, Closures.Lambda lambda)
                && lambda == null
                && routine.is(Routine.Trait.CLOSURE)
                && routine.is(Routine.Trait.LIBRARY)
                && Declarations.isVariable(
                        world.routines.origin(routine).scope().namespace.members.get(routine.name()));
    }

    void finishInput() {
        postponed.forEach((name, function) -> {
            if (function.isCurrent()) {
                redefinitions.report.name(name, Naming.WAITING);
            }
        });
    }
}
