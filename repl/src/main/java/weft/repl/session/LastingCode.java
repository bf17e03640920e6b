package weft.repl.session;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.jit.check.api.Holdings;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.parser.Grammar;

/**
 * The code of a replayed session that outlasts its input: methods, closures, function values and tasks. In the session it
 * follows each redefinition, but a script gives it one meaning of each name.
 *
 * <p>Code that nothing holds any more keeps the meanings that it had. A closure in a variable that is only ever called is
 * assigned again. Any other code gets the new meaning from the start, which is doubtful if it may already have run.
 */
final class LastingCode {
    /** @param input the name of the input that it was written in */
    private record Code(String input, Set<String> deferred, Set<String> uncalled) {}

    private final Grammar grammar;
    private final Function<Passage, Set<String>> libraryCalls;
    private final Map<Passage, Code> all = new LinkedHashMap<>();

    /** For each variable that has only been called, the statement that gave it its closure. */
    private final Map<Passage, Passage> closures = new LinkedHashMap<>();

    /** Those whose code a statement may have run. */
    private final Set<Passage> reached = new HashSet<>();

    private final Map<Passage, String> doubtful = new LinkedHashMap<>();

    LastingCode(Grammar grammar, Function<Passage, Set<String>> libraryCalls) {
        this.libraryCalls = libraryCalls;
        this.grammar = grammar;
    }

    /** The inputs that the doubtful ones among some passages were written in. */
    List<String> doubtful(Set<Passage> among) {
        return doubtful.keySet().stream()
                .filter(among::contains)
                .map(doubtful::get)
                .distinct()
                .toList();
    }

    /** Takes a passage whose names are resolved. */
    void add(Passage passage, String input) {
        Code code = new Code(input, passage.deferredMentions(), passage.mentions(false));
        code.uncalled().forEach(name -> closures.remove(passage.uses.get(name)));
        if (!code.deferred().isEmpty()
                || code.uncalled().stream().anyMatch(name -> isFunction(passage.uses.get(name)))) {
            all.put(passage, code);
        }
        Passage variable = variableOf(passage);
        Passage earlier = closures.remove(variable);
        all.remove(earlier);
        if (valueOf(passage) instanceof Expr.Lambda && (variable == passage || earlier != null)) {
            closures.put(variable, passage);
        }
        if (!runsNothing(passage, variable == passage || earlier != null)) {
            reach(passage);
        }
    }

    /** Notes what a statement may run, ahead of the redefinitions of its own input. */
    void noteRun(Passage step) {
        if (!runsNothing(step, true)) {
            reach(step);
        }
    }

    private static @Nullable Expr valueOf(Passage passage) {
        return passage.statement instanceof Stmt.Variable variable ? variable.value() : null;
    }

    /** The first declaration of the variable that a passage declares again; else the passage itself. */
    private static Passage variableOf(Passage passage) {
        return passage.name == null && passage.statement instanceof Stmt.Variable variable
                ? passage.uses.getOrDefault(variable.name().text(), passage)
                : passage;
    }

    /** @param traced whether a later use of its variable leads to it */
    private static boolean runsNothing(Passage passage, boolean traced) {
        if (passage.statement instanceof Decl) {
            return !(passage.statement instanceof Decl.Namespace || passage.statement instanceof Decl.Include);
        }
        return traced
                && switch (valueOf(passage)) {
                    case Expr.Lambda _, Expr.Identifier _ -> true;
                    case Expr.New made ->
                        made.arguments().isEmpty()
                                && passage.uses.values().stream().allMatch(LastingCode::isMadeWithoutCode);
                    case null, default -> passage.isAlwaysHeld();
                };
    }

    private static boolean isMadeWithoutCode(Passage type) {
        return type.statement instanceof Decl.ClassDecl decl
                && decl.fields().isEmpty()
                && type.uses.values().stream().noneMatch(used -> used != type && Replay.isType(used))
                && !type.words().contains("init")
                && !type.words().contains("dispose");
    }

    private void reach(Passage first) {
        Deque<Passage> work = new ArrayDeque<>(List.of(first));
        while (!work.isEmpty()) {
            Passage passage = work.remove();
            work.addAll(reached.add(passage) ? passage.uses.values() : List.of());
            Passage closure = closures.get(passage);
            if (closure != null && !reached.contains(closure)) {
                work.add(closure);
            }
        }
    }

    /**
     * Follows an input's redefinitions, and answers the assignments that are to come after it.
     *
     * @param changes the new meaning of each name that it changed
     * @param alone whether the input runs no code after its redefinitions take effect
     */
    List<Passage> follow(Map<String, Passage> changes, Journal.Entry input, boolean alone) {
        List<Passage> assignments = new ArrayList<>();
        Map<Passage, Code> added = new LinkedHashMap<>();
        all.entrySet().removeIf(each -> {
            Passage passage = each.getKey();
            Code code = each.getValue();
            Map<String, Passage> followed = followed(passage, code, changes, input.holdings());
            if (followed.isEmpty()) {
                return false;
            }
            Passage variable = variableOf(passage);
            boolean tooLate = reached.contains(passage)
                    || followed.entrySet().stream()
                            .anyMatch(change ->
                                    !(fits(passage, change) || change.getValue().statement instanceof Decl.Const));
            if (tooLate && closures.get(variable) == passage) {
                Passage again = new Passage(passage.statement, null, grammar);
                again.uses.putAll(passage.uses);
                again.uses.putAll(followed);
                again.uses.put(Objects.requireNonNull(variable.name), variable);
                closures.put(variable, again);
                added.put(again, code);
                assignments.add(again);
                if (!alone) {
                    doubtful.put(passage, code.input());
                }
                return true;
            }
            if (tooLate || passage.statement instanceof Decl.Function) {
                doubtful.put(passage, code.input());
                followed.entrySet().removeIf(change -> !fits(passage, change));
            }
            if (!(passage.statement instanceof Decl.Function)) {
                passage.uses.putAll(followed);
            }
            return false;
        });
        all.putAll(added);
        return assignments;
    }

    /** Whether a passage is sure to compile with a new meaning. A closure cannot name a variable that comes after it. */
    private static boolean fits(Passage user, Map.Entry<String, Passage> change) {
        return user.isAlwaysHeld() || isReplacement(user, change.getKey(), change.getValue());
    }

    private static boolean isFunction(@Nullable Passage passage) {
        return passage != null && passage.statement instanceof Decl.Function;
    }

    private static boolean isReplacement(Passage user, String name, Passage meaning) {
        Passage used = user.uses.get(name);
        return used != null && used.replacement == meaning;
    }

    /** The changes that the session made to what a passage had left behind. */
    private Map<String, Passage> followed(Passage passage, Code code, Map<String, Passage> changes, Holdings holdings) {
        Map<String, Passage> followed = new HashMap<>();
        boolean held = passage.isAlwaysHeld() || holdings.sources().contains(code.input());
        boolean stuck = passage.isAlwaysHeld() ? passage.kept : holdings.stuck().contains(code.input());
        changes.forEach((name, meaning) -> {
            Passage used = passage.uses.get(name);
            if (used == meaning || used == passage || name.equals(Replay.boundBy(passage.statement))) {
                return;
            }
            boolean asValue = isFunction(used)
                    && code.uncalled().contains(name)
                    && holdings.functions().contains(name);
            if (((held && code.deferred().contains(name)) || asValue)
                    && (!stuck || isReplacement(passage, name, meaning))) {
                if (used != null || libraryCalls.apply(passage).contains(name)) {
                    followed.put(name, meaning);
                }
            }
        });
        return followed;
    }
}
