package weft.jit.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Diagnostic;
import weft.jit.source.Span;
import weft.jit.syntax.Decl;
import weft.jit.types.Routine;

/**
 * Keeps a session's functions in step as names get new meanings. Callers always go through a function's first compiled
 * definition, which is redirected to the newest that has the same signature. Any other change is met by declaring
 * again the functions that mention the name. A function that calls one not yet defined waits, uncompiled, until it is.
 */
final class Redefinitions {
    private final World world;
    /** The session's free functions by qualified name. */
    private final Map<String, Symbol.Function> functions = new LinkedHashMap<>();

    /** Its classes and enums. They are never declared again for it, since their objects may be alive. */
    private final Map<String, Symbol.Generic> types = new LinkedHashMap<>();

    private final Map<String, Symbol.Function> waiting = new LinkedHashMap<>();
    /** For each compiled function's symbol, the routine that its callers call. */
    private final Map<String, Routine> entries = new HashMap<>();

    /** For each waiting function's symbol, the fault that the user was last told of. */
    private final Map<String, String> reported = new HashMap<>();

    private final Set<String> changed = new LinkedHashSet<>();
    private final List<Symbol.Function> unsettled = new ArrayList<>();
    /** The names that this input has declared, itself or by recompiling. */
    private final Set<String> defined = new HashSet<>();

    private Map<String, Naming> namings = new LinkedHashMap<>();

    Redefinitions(World world) {
        this.world = world;
    }

    void beginInput() {
        changed.clear();
        unsettled.clear();
        defined.clear();
        namings = new LinkedHashMap<>();
    }

    /** What this input has done to each name, once it has settled. */
    Map<String, Naming> namings() {
        return namings;
    }

    void assigned(String name) {
        namings.putIfAbsent(name, Naming.IN_PLACE);
    }

    Symbol.Function function(Decl.Function decl, Scope scope) {
        String symbol = world.newSymbol(scope.namespace, decl.name().text());
        Symbol.Function function =
                new Symbol.Function(decl, world.session ? scope.noting() : scope, symbol, null, null);
        if (scope.namespace.members.get(decl.name().text()) instanceof Symbol.Function old
                && decl.typeParameters().isEmpty()
                && decl.body() != null) {
            Routine entry = old.entry() == null ? entries.get(old.symbol()) : old.entry();
            if (entry != null && entry.type().equals(world.routines.signature(function, function.scope()))) {
                return new Symbol.Function(decl, function.scope(), symbol, null, entry);
            }
        }
        return function;
    }

    void defined(String name, @Nullable Symbol old, Symbol symbol) {
        defined.add(name);
        world.journal.remove(waiting, name);
        world.journal.remove(functions, name);
        world.journal.remove(types, name);
        if (symbol instanceof Symbol.Generic type) {
            world.journal.put(types, name, type);
        }
        if (symbol instanceof Symbol.Function function) {
            world.journal.put(functions, name, function);
            unsettled.add(function);
        }
        boolean inPlace = symbol instanceof Symbol.Function function && function.entry() != null;
        world.journal.put(namings, name, inPlace ? Naming.IN_PLACE : Naming.ANEW);
        if (old != null && !inPlace) {
            changed.add(name);
        }
    }

    /** Checks this input's functions, then those that it affects, and adds the outcome to {@code result}. */
    void settle(Checked result, Problems problems) {
        List<Symbol.Function> written = List.copyOf(unsettled);
        List<Symbol.Function> earlier = defined.isEmpty() ? List.of() : List.copyOf(waiting.values());
        for (Symbol.Function function : written) {
            Problems own = check(function);
            if (own.failures() == 0) {
                accept(function, result);
            } else if (own.allStartWith(Names.UNKNOWN_FUNCTION)) {
                postpone(function, own, result);
            } else {
                problems.attempt(own::throwIfAny);
            }
        }
        problems.throwIfAny();
        if (!changed.isEmpty()) {
            nameStaleTypes(result);
            recompileDependents(written, result);
        }
        for (Symbol.Function function : earlier) {
            if (waiting.get(nameOf(function)) == function) {
                retry(function, result);
            }
        }
        namings.replaceAll((name, naming) -> waiting.containsKey(name) ? Naming.WAITING : naming);
    }

    private void nameStaleTypes(Checked result) {
        types.forEach((name, type) -> {
            for (String cause : changed) {
                if (!defined.contains(name) && type.scope().mentions().contains(cause)) {
                    result.notices().add(name + " keeps the old " + cause + " until it is declared again");
                }
            }
        });
    }

    private void retry(Symbol.Function function, Checked result) {
        Problems own = check(function);
        if (own.failures() == 0) {
            accept(function, result);
            namings.putIfAbsent(nameOf(function), Naming.IN_PLACE);
        } else if (!own.allStartWith(Names.UNKNOWN_FUNCTION) && isNews(function, own)) {
            result.notices()
                    .add(function + " still cannot be used: " + own.first().message());
        }
    }

    /** A function that stays broken is named once for each fault. */
    private boolean isNews(Symbol.Function function, Problems own) {
        String message = own.first().message();
        boolean news = !message.equals(reported.get(function.symbol()));
        world.journal.put(reported, function.symbol(), message);
        return news;
    }

    private Problems check(Symbol.Function function) {
        Problems own = new Problems();
        world.bodies.complete(Roots.of(world, function, own), own);
        return own;
    }

    private void accept(Symbol.Function function, Checked result) {
        world.journal.remove(waiting, nameOf(function));
        for (Bodies.Use use : Roots.of(world, function, new Problems())) {
            result.defined().add(use.routine());
            world.journal.put(entries, function.symbol(), use.routine());
            if (function.entry() != null) {
                result.replacements().put(function.entry(), use.routine());
            }
        }
    }

    private void postpone(Symbol.Function function, Problems own, Checked result) {
        world.journal.put(waiting, nameOf(function), function);
        Diagnostic first = own.first();
        String missing = first.message().substring(Names.UNKNOWN_FUNCTION.length());
        result.notices()
                .add(function + " can be used once " + missing + " is defined"
                        + (first.help() == null ? "" : " (" + first.help() + ")"));
    }

    /** Tries all the dependents together, since they may call each other, and drops any that fail until the rest do not. */
    private void recompileDependents(List<Symbol.Function> written, Checked result) {
        Set<String> causes = Set.copyOf(changed);
        Map<String, String> kept = new LinkedHashMap<>();
        while (true) {
            int mark = world.journal.mark();
            int failed = kept.size();
            Map<Symbol.Function, Symbol.Function> renewed = redeclare(causes, written, kept.keySet());
            List<Symbol.Function> working = new ArrayList<>();
            renewed.forEach((old, function) -> {
                Problems own = check(function);
                if (own.failures() == 0) {
                    working.add(function);
                } else if (entries.containsKey(old.symbol())) {
                    blame(renewed, old, own, kept);
                } else {
                    world.journal.put(waiting, nameOf(function), function);
                }
            });
            if (kept.size() == failed) {
                working.forEach(function -> accept(function, result));
                break;
            }
            world.journal.rollBack(mark);
        }
        kept.forEach((name, why) ->
                result.notices().add(name + " no longer compiles, and keeps the old definitions: " + why));
    }

    /** A fault may lie in a function that this one calls, which is then the one to keep as it was. */
    private static void blame(
            Map<Symbol.Function, Symbol.Function> renewed,
            Symbol.Function checked,
            Problems own,
            Map<String, String> kept) {
        Span at = own.first().span();
        Symbol.Function culprit = checked;
        for (Symbol.Function old : renewed.keySet()) {
            Span whole = old.decl().span();
            if (whole.source() == at.source() && whole.start() <= at.start() && at.start() < whole.end()) {
                culprit = old;
            }
        }
        kept.putIfAbsent(nameOf(culprit), own.first().message());
    }

    /** Declares again each function that mentions a changed name, and so on as their signatures change. */
    private Map<Symbol.Function, Symbol.Function> redeclare(
            Set<String> causes, List<Symbol.Function> written, Set<String> kept) {
        Map<Symbol.Function, Symbol.Function> renewed = new LinkedHashMap<>();
        Set<String> skipped = new HashSet<>(kept);
        List<Symbol.Function> upToDate = written;
        Set<String> names = causes;
        while (!names.isEmpty()) {
            changed.clear();
            for (Symbol.Function old : List.copyOf(functions.values())) {
                if (!Collections.disjoint(old.scope().mentions(), names)
                        && !upToDate.contains(old)
                        && skipped.add(nameOf(old))) {
                    new Problems().attempt(() -> {
                        Symbol.Function function = function(old.decl(), old.scope());
                        world.declarations.replace(
                                old.scope().namespace, old.decl().name(), function);
                        renewed.put(old, function);
                    });
                }
            }
            upToDate = List.of();
            names = Set.copyOf(changed);
        }
        return renewed;
    }

    private static String nameOf(Symbol.Function function) {
        return function.scope().namespace.qualify(function.decl().name().text());
    }
}
