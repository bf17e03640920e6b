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
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;

/**
 * Writes a replayed session as a script, in which a name may have only one meaning. The last meaning keeps the name. An
 * earlier one is left out unless something needs it, and is then numbered, as in {@code total_1}. So is one that would hide
 * a name of the library from a loaded file, or from a call that was made before it.
 */
final class SavedScript {
    private final Replay replay;
    private final Set<Passage> kept = new HashSet<>();
    private final Set<Passage> used = new HashSet<>();
    private final Map<Passage, String> spellings = new HashMap<>();

    /** Unless {@code whole}, it has only what declares something. */
    SavedScript(Replay replay, boolean whole) {
        this.replay = replay;
        List<Passage> passages = replay.pieces.stream()
                .map(Replay.Piece::passage)
                .filter(Objects::nonNull)
                .toList();
        Deque<Passage> needed = new ArrayDeque<>();
        for (Passage passage : passages) {
            if (isWanted(passage, whole)) {
                needed.add(passage);
            }
        }
        while (!needed.isEmpty()) {
            Passage passage = needed.remove();
            if (kept.add(passage)) {
                needed.addAll(passage.uses.values());
                used.addAll(passage.uses.values());
            }
        }
        numberEarlierMeanings(passages);
    }

    private boolean isCurrent(Passage passage) {
        return replay.meanings.get(passage.name) == passage && !Replay.LAST_VALUE.equals(passage.name);
    }

    private boolean isWanted(Passage passage, boolean whole) {
        return switch (passage.statement) {
            case Decl.Namespace _ -> true;
            case Decl _ -> passage.name == null || (isCurrent(passage) && !replay.waiting.contains(passage));
            case Stmt.Using _ -> true;
            case Stmt.Variable _ -> passage.name == null || isCurrent(passage) || (whole && passage.mayAct());
            case Stmt.Expression _ -> whole && passage.mayAct();
            default -> whole;
        };
    }

    private void numberEarlierMeanings(List<Passage> passages) {
        Set<String> taken = new HashSet<>();
        passages.forEach(passage -> taken.addAll(passage.words()));
        Set<String> librarys = new HashSet<>();
        kept.forEach(passage -> librarys.addAll(replay.libraryCallsOf(passage)));
        Map<String, Integer> numbers = new HashMap<>();
        for (Passage passage : passages) {
            boolean named = kept.contains(passage) && (used.contains(passage) || !isShown(passage));
            if (passage.name != null
                    && named
                    && (!isCurrent(passage)
                            || librarys.contains(passage.name)
                            || replay.mustStayTheLibrarys(passage.name))) {
                String stem = passage.name.equals(Replay.LAST_VALUE) ? "shown" : passage.name;
                String spelling;
                do {
                    spelling = stem + "_" + numbers.merge(stem, 1, Integer::sum);
                } while (!taken.add(spelling));
                spellings.put(passage, spelling);
            }
        }
    }

    private static boolean isShown(Passage passage) {
        return passage.statement instanceof Stmt.Expression;
    }

    /** The names of the inputs whose code may do something else in the script. */
    List<String> doubtful() {
        return replay.lasting.doubtful(kept);
    }

    String text() {
        StringBuilder script = new StringBuilder();
        for (Replay.Piece piece : replay.pieces) {
            Passage passage = piece.passage();
            boolean startsLine = script.isEmpty() || script.charAt(script.length() - 1) == '\n';
            script.append(startsLine && piece.lead().equals("\n") && passage == null ? "" : piece.lead());
            if (passage != null && kept.contains(passage)) {
                script.append(terminated(passage.statement, written(passage)));
            } else if (passage != null && isCurrent(passage)) {
                script.append("// It calls a function that was never defined:\n");
                passage.statement.span().text().lines().forEach(line -> script.append("// " + line + "\n"));
            }
        }
        return script.toString();
    }

    /** The script, and after it some code that was written for the session's names. */
    String followedBy(String code) {
        Source source = new Source("", code, false);
        return text() + replay.passageOf(source).spelled(0, source.text().length(), spellings);
    }

    private String written(Passage passage) {
        int end = passage.statement.span().text().length();
        Name variable = Passage.variableOf(passage.statement);
        if (variable != null) {
            String name = variable.text();
            int at = passage.offsetOf(variable);
            boolean assigns = passage.name == null && passage.statement instanceof Stmt.Variable;
            return (assigns ? "" : passage.spelled(0, at, spellings))
                    + spellings.getOrDefault(passage.name == null ? passage.uses.get(name) : passage, name)
                    + passage.spelled(at + name.length(), end, spellings);
        }
        String text = passage.spelled(0, end, spellings);
        return isShown(passage) && spellings.containsKey(passage)
                ? "var " + spellings.get(passage) + " = " + text
                : text;
    }

    private static String terminated(Stmt statement, String text) {
        boolean simple = statement instanceof Stmt.Variable
                || statement instanceof Stmt.Assign
                || statement instanceof Stmt.Expression;
        boolean ended = text.endsWith(";") || text.startsWith("#") || (text.endsWith("}") && !simple);
        return ended ? text : text + ";";
    }
}
