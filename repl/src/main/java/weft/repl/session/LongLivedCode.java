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
import weft.jit.check.api.HeldClosures;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Stmt;

/**
 * The code of a replayed session that outlasts its input: methods, closures, function values and tasks. In the session it
 * follows each redefinition, but a script gives it one meaning of each name.
 *
 * <p>Code that nothing refers to any more keeps the meanings that it had. A closure in a variable that is only ever called is
 * assigned again. Any other code gets the new meaning from the start, so the script may differ from the session if that code has already run.
 */
final class LongLivedCode {
    /**
     * The names that one snippet leaves behind.
     *
     * @param input the name of the input that it was written in
     * @param deferred the names in its code that may run later
     * @param uncalled the names that it uses as values
     */
    private record Code(String input, Set<String> deferred, Set<String> uncalled) {}

    private final SnippetReader reader;
    private final Function<Snippet, Set<String>> libraryCalls;
    private final Map<Snippet, Code> all = new LinkedHashMap<>();

    /** For each variable that has only been called, the statement that gave it its closure. */
    private final Map<Snippet, Snippet> closures = new LinkedHashMap<>();

    /** The snippets whose code some statement may have run. */
    private final Set<Snippet> reached = new HashSet<>();

    private final Map<Snippet, String> mayDiffer = new LinkedHashMap<>();

    LongLivedCode(SnippetReader reader, Function<Snippet, Set<String>> libraryCalls) {
        this.libraryCalls = libraryCalls;
        this.reader = reader;
    }

    /** Of some snippets, those that may behave differently in the script, as the names of their inputs. */
    List<String> mayDiffer(Set<Snippet> among) {
        return mayDiffer.keySet().stream()
                .filter(among::contains)
                .map(mayDiffer::get)
                .distinct()
                .toList();
    }

    /** Takes a snippet whose names are resolved. */
    void add(Snippet snippet, String input) {
        Code code = new Code(input, snippet.deferredMentions(), snippet.mentions(false));
        code.uncalled().forEach(name -> closures.remove(snippet.uses.get(name)));
        if (!code.deferred().isEmpty()
                || code.uncalled().stream().anyMatch(name -> isFunction(snippet.uses.get(name)))) {
            all.put(snippet, code);
        }
        Snippet variable = variableOf(snippet);
        Snippet earlier = closures.remove(variable);
        all.remove(earlier);
        if (valueOf(snippet) instanceof Expr.Lambda && (variable == snippet || earlier != null)) {
            closures.put(variable, snippet);
        }
        if (!runsNothing(snippet, variable == snippet || earlier != null)) {
            reach(snippet);
        }
    }

    /** Notes what a statement may run, ahead of the redefinitions of its own input. */
    void noteRun(Snippet step) {
        if (!runsNothing(step, true)) {
            reach(step);
        }
    }

    private static @Nullable Expr valueOf(Snippet snippet) {
        return snippet.statement instanceof Stmt.Variable variable ? variable.value() : null;
    }

    /** The first declaration of the variable that a snippet declares again; else the snippet itself. */
    private static Snippet variableOf(Snippet snippet) {
        return snippet.name == null && snippet.statement instanceof Stmt.Variable variable
                ? snippet.uses.getOrDefault(variable.name().text(), snippet)
                : snippet;
    }

    /** @param traced whether any later use of its variable will mark it as reached */
    private static boolean runsNothing(Snippet snippet, boolean traced) {
        if (snippet.statement instanceof Decl) {
            return !(snippet.statement instanceof Decl.Namespace || snippet.statement instanceof Decl.Include);
        }
        return traced
                && switch (valueOf(snippet)) {
                    case Expr.Lambda _, Expr.Identifier _ -> true;
                    case Expr.New made ->
                        made.arguments().isEmpty()
                                && snippet.uses.values().stream().allMatch(LongLivedCode::isMadeWithoutCode);
                    case null, default -> snippet.isAlwaysHeld();
                };
    }

    private static boolean isMadeWithoutCode(Snippet type) {
        return type.statement instanceof Decl.ClassDecl decl
                && decl.fields().isEmpty()
                && type.uses.values().stream().noneMatch(used -> used != type && Replay.isType(used))
                && !type.words().contains("init")
                && !type.words().contains("dispose");
    }

    private void reach(Snippet first) {
        Deque<Snippet> work = new ArrayDeque<>(List.of(first));
        while (!work.isEmpty()) {
            Snippet snippet = work.remove();
            work.addAll(reached.add(snippet) ? snippet.uses.values() : List.of());
            Snippet closure = closures.get(snippet);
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
    List<Snippet> follow(Map<String, Snippet> changes, Journal.Entry input, boolean alone) {
        List<Snippet> assignments = new ArrayList<>();
        Map<Snippet, Code> added = new LinkedHashMap<>();
        all.entrySet().removeIf(each -> {
            Snippet snippet = each.getKey();
            Code code = each.getValue();
            Map<String, Snippet> followed = followed(snippet, code, changes, input.heldClosures());
            if (followed.isEmpty()) {
                return false;
            }
            Snippet variable = variableOf(snippet);
            boolean tooLate = reached.contains(snippet)
                    || followed.entrySet().stream()
                            .anyMatch(change ->
                                    !(fits(snippet, change) || change.getValue().statement instanceof Decl.Const));
            if (tooLate && closures.get(variable) == snippet) {
                Snippet again = new Snippet(snippet.statement, null, reader);
                again.uses.putAll(snippet.uses);
                again.uses.putAll(followed);
                again.uses.put(Objects.requireNonNull(variable.name), variable);
                closures.put(variable, again);
                added.put(again, code);
                assignments.add(again);
                if (!alone) {
                    mayDiffer.put(snippet, code.input());
                }
                return true;
            }
            if (tooLate || snippet.statement instanceof Decl.Function) {
                mayDiffer.put(snippet, code.input());
                followed.entrySet().removeIf(change -> !fits(snippet, change));
            }
            if (!(snippet.statement instanceof Decl.Function)) {
                snippet.uses.putAll(followed);
            }
            return false;
        });
        all.putAll(added);
        return assignments;
    }

    /** Whether a snippet is sure to compile with a new meaning. A closure cannot name a variable that comes after it. */
    private static boolean fits(Snippet user, Map.Entry<String, Snippet> change) {
        return user.isAlwaysHeld() || isReplacement(user, change.getKey(), change.getValue());
    }

    private static boolean isFunction(@Nullable Snippet snippet) {
        return snippet != null && snippet.statement instanceof Decl.Function;
    }

    private static boolean isReplacement(Snippet user, String name, Snippet meaning) {
        Snippet used = user.uses.get(name);
        return used != null && used.replacement == meaning;
    }

    /** Those of the changes that the session applied to a snippet's long-lived code. */
    private Map<String, Snippet> followed(
            Snippet snippet, Code code, Map<String, Snippet> changes, HeldClosures heldClosures) {
        Map<String, Snippet> followed = new HashMap<>();
        boolean held = snippet.isAlwaysHeld() || heldClosures.sources().contains(code.input());
        boolean stuck =
                snippet.isAlwaysHeld() ? snippet.kept : heldClosures.stuck().contains(code.input());
        changes.forEach((name, meaning) -> {
            Snippet used = snippet.uses.get(name);
            if (used == meaning || used == snippet || name.equals(Replay.boundBy(snippet.statement))) {
                return;
            }
            boolean asValue = isFunction(used)
                    && code.uncalled().contains(name)
                    && heldClosures.functions().contains(name);
            if (((held && code.deferred().contains(name)) || asValue)
                    && (!stuck || isReplacement(snippet, name, meaning))) {
                if (used != null || libraryCalls.apply(snippet).contains(name)) {
                    followed.put(name, meaning);
                }
            }
        });
        return followed;
    }
}
