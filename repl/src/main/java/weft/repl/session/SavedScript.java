package weft.repl.session;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import weft.jit.source.Source;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.types.Symbols;

/**
 * Writes a replayed session as a script, in which a name may have only one meaning. The last meaning keeps the name. An
 * earlier one is left out unless something needs it, and is then numbered, as in {@code total_1}. So is one that would hide
 * a name of the library from a loaded file, or from a call that was made before it.
 */
final class SavedScript {
    private final Replay replay;
    private final Set<Snippet> kept = new HashSet<>();
    private final Set<Snippet> used = new HashSet<>();
    private final Map<Snippet, String> spellings = new HashMap<>();

    /** Unless {@code whole}, it has only what declares something. */
    SavedScript(Replay replay, boolean whole) {
        this.replay = replay;
        List<Snippet> snippets = replay.pieces.stream()
                .map(Replay.Piece::snippet)
                .filter(Objects::nonNull)
                .toList();
        Deque<Snippet> needed = new ArrayDeque<>();
        for (Snippet snippet : snippets) {
            if (isWanted(snippet, whole)) {
                needed.add(snippet);
            }
        }
        while (!needed.isEmpty()) {
            Snippet snippet = needed.remove();
            if (kept.add(snippet)) {
                needed.addAll(snippet.uses.values());
                used.addAll(snippet.uses.values());
                needed.addAll(snippet.parts);
                if (snippet.whole != null) {
                    needed.add(snippet.whole);
                }
            }
        }
        numberEarlierMeanings(snippets);
    }

    private boolean isCurrent(Snippet snippet) {
        return replay.meanings.get(snippet.name) == snippet && !Replay.LAST_VALUE.equals(snippet.name);
    }

    private boolean isWanted(Snippet snippet, boolean whole) {
        return switch (snippet.statement) {
            case Decl.Namespace _ -> true;
            case Decl _ -> snippet.name == null || (isCurrent(snippet) && !replay.waiting.contains(snippet));
            case Stmt.Using _ -> true;
            case Stmt.Variable _ ->
                snippet.name == null
                        || snippet.assigned != null
                        || isCurrent(snippet)
                        || (whole && snippet.mayHaveEffects());
            case Stmt.Expression _ -> whole && snippet.mayHaveEffects();
            default -> whole;
        };
    }

    private void numberEarlierMeanings(List<Snippet> snippets) {
        Set<String> taken = new HashSet<>();
        snippets.forEach(snippet -> taken.addAll(snippet.words()));
        Set<String> libraryCalls = new HashSet<>();
        kept.forEach(snippet -> libraryCalls.addAll(replay.libraryCallsOf(snippet)));
        Map<String, Integer> numbers = new HashMap<>();
        for (Snippet snippet : snippets) {
            boolean named = kept.contains(snippet) && (used.contains(snippet) || !isShown(snippet));
            if (snippet.name != null
                    && named
                    && (!isCurrent(snippet)
                            || libraryCalls.contains(snippet.name)
                            || replay.mustKeepLibraryMeaning(snippet.name)
                            || isPrivateAndClashes(snippet, snippet.name, snippets))) {
                String stem = snippet.name.equals(Replay.LAST_VALUE) ? "shown" : Symbols.display(snippet.name);
                String spelling;
                do {
                    spelling = stem + "_" + numbers.merge(stem, 1, Integer::sum);
                } while (!taken.add(spelling));
                spellings.put(snippet, spelling);
            }
        }
    }

    /** The script is one file, so a name that was private to a loaded one must not be taken for any other input's. */
    private static boolean isPrivateAndClashes(Snippet snippet, String key, List<Snippet> snippets) {
        String name = Symbols.display(key);
        Source file = snippet.statement.span().source();
        return !name.equals(key)
                && snippets.stream()
                        .anyMatch(
                                other -> !other.statement.span().source().name().equals(file.name())
                                        && other.words().contains(name));
    }

    private static boolean isShown(Snippet snippet) {
        return snippet.statement instanceof Stmt.Expression;
    }

    /** The names of the inputs whose code may do something else in the script. */
    List<String> mayDiffer() {
        return replay.longLived.mayDiffer(kept);
    }

    String text() {
        StringBuilder script = new StringBuilder();
        for (Replay.Piece piece : replay.pieces) {
            Snippet snippet = piece.snippet();
            boolean startsLine = script.isEmpty() || script.charAt(script.length() - 1) == '\n';
            script.append(startsLine && piece.lead().equals("\n") && snippet == null ? "" : piece.lead());
            if (snippet != null && snippet.whole != null) {
                continue;
            }
            if (snippet != null && kept.contains(snippet)) {
                script.append(terminated(snippet.statement, written(snippet)));
            } else if (snippet != null && isCurrent(snippet)) {
                script.append("// It calls a function that was never defined:\n");
                snippet.statement.span().text().lines().forEach(line -> script.append("// " + line + "\n"));
            }
        }
        return script.toString();
    }

    /** The script, and after it some code that was written for the session's names. */
    String followedBy(String code) {
        Source source = new Source("", code, false);
        return text() + replay.snippetOf(source).spelled(0, source.text().length(), spellings);
    }

    private String written(Snippet snippet) {
        int end = snippet.statement.span().text().length();
        if (snippet.statement instanceof Stmt.Unpack unpack) {
            return unpacking(snippet, unpack);
        }
        Name variable = Snippet.variableOf(snippet.statement);
        if (variable != null) {
            String name = variable.text();
            int at = snippet.offsetOf(variable);
            boolean assigns = snippet.name == null && snippet.statement instanceof Stmt.Variable;
            return (assigns ? "" : snippet.spelled(0, at, spellings))
                    + spellings.getOrDefault(snippet.name == null ? snippet.uses.get(name) : snippet, name)
                    + snippet.spelled(at + name.length(), end, spellings);
        }
        String text = snippet.spelled(0, end, spellings);
        if (snippet.statement instanceof Stmt.Expression shown
                && shown.value() instanceof Expr.Match
                && text.startsWith("match")) {
            // In a script, a match that starts a statement is a statement.
            text = "(" + text + ")";
        }
        return isShown(snippet) && spellings.containsKey(snippet)
                ? "var " + spellings.get(snippet) + " = " + text
                : text;
    }

    /**
     * {@code var (a, b) = ...}. If it only assigns both, it loses its {@code var}. If it only assigns one, that one is
     * declared under a numbered name and then assigned.
     */
    private String unpacking(Snippet snippet, Stmt.Unpack unpack) {
        boolean assignsAll = snippet.parts.stream().allMatch(part -> part.assigned != null);
        StringBuilder text = new StringBuilder();
        StringBuilder assignments = new StringBuilder();
        int copied = assignsAll ? unpack.target().span().start() - unpack.span().start() : 0;
        for (int i = 0; i < snippet.parts.size(); i++) {
            Snippet part = snippet.parts.get(i);
            Name variable = unpack.variables().get(i);
            String declared = spellings.getOrDefault(part, variable.text());
            String assigned = spellings.getOrDefault(part.assigned, variable.text());
            text.append(snippet.spelled(copied, snippet.offsetOf(variable), spellings));
            text.append(assignsAll ? assigned : declared);
            if (part.assigned != null && !assignsAll) {
                assignments.append("; ").append(assigned).append(" = ").append(declared);
            }
            copied = snippet.offsetOf(variable) + variable.text().length();
        }
        return text + snippet.spelled(copied, unpack.span().text().length(), spellings) + assignments;
    }

    private static String terminated(Stmt statement, String text) {
        boolean simple = statement instanceof Stmt.Variable
                || statement instanceof Stmt.Unpack
                || statement instanceof Stmt.Assign
                || statement instanceof Stmt.Expression;
        boolean ended = text.endsWith(";") || text.startsWith("#") || (text.endsWith("}") && !simple);
        return ended ? text : text + ";";
    }
}
