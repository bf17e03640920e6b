package weft.repl.session;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.jit.check.api.Naming;
import weft.jit.source.CompileError;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.parser.Grammar;
import weft.jit.syntax.parser.Parser;

/**
 * Goes through a session's inputs again to find what each name meant where it was used. A function is repeated
 * whenever the meaning of a name in it changes, so that each statement can call the functions of its own time.
 */
final class Replay {
    static final String LAST_VALUE = "_";

    private static final SourceLoader NOTHING = (_, path) -> new SourceLoader.Loaded(path, new Source(path, "", false));

    /** What lay before a passage in its input: blanks, comments and taught rules. The last of an input has no passage. */
    record Piece(String lead, @Nullable Passage passage) {}

    final List<Piece> pieces = new ArrayList<>();
    final Map<String, Passage> meanings = new LinkedHashMap<>();

    /** The functions that could not be used. */
    final Set<Passage> waiting = new HashSet<>();

    final LastingCode lasting;

    private final Grammar grammar;
    private final Predicate<Name> isLibrarys;

    /** For each loaded file, the names in it that are the library's whatever the other inputs declare. */
    private final Map<Source, Set<String>> libraryNames = new HashMap<>();

    Replay(Grammar grammar, Predicate<Name> isLibrarys) {
        this.grammar = grammar;
        this.lasting = new LastingCode(grammar, this::libraryCallsOf);
        this.isLibrarys = isLibrarys;
    }

    /** Whether a script that declared this name would take it from a loaded file. */
    boolean mustStayTheLibrarys(String name) {
        return libraryNames.values().stream().anyMatch(names -> names.contains(name));
    }

    /** The names by which a passage calls the library, and which the session has since declared. */
    Set<String> libraryCallsOf(Passage passage) {
        Set<String> names = passage.mentions(true);
        names.removeIf(name -> passage.uses.containsKey(name)
                || !meanings.containsKey(name)
                || !isLibrarys.test(new Name(name, passage.statement.span(), false)));
        return names;
    }

    /** A whole text as one passage, whose names mean what they do now. */
    Passage passageOf(Source source) {
        Passage passage = new Passage(
                new Stmt.Block(List.of(), new Span(source, 0, source.text().length())), null, grammar);
        resolve(passage);
        return passage;
    }

    private void resolve(Passage passage) {
        passage.resolve(meanings);
        Source source = passage.statement.span().source();
        passage.uses.keySet().removeAll(libraryNames.getOrDefault(source, Set.of()));
    }

    void add(Journal.Entry input) {
        Source source = new Source(input.name(), input.text(), false);
        int first = pieces.size();
        if (input.loaded()) {
            Passage file = passageOf(source);
            Set<String> names = file.mentions();
            names.removeIf(name -> input.namings().containsKey(name)
                    || !isLibrarys.test(new Name(name, file.statement.span(), false)));
            libraryNames.put(source, names);
        }
        List<Stmt> statements = statements(source);
        Map<String, Naming> namings = withUsers(input.namings());
        Map<String, Passage> before = new HashMap<>();
        namings.keySet().forEach(name -> before.put(name, meanings.get(name)));
        Map<String, Passage> definitions = define(statements, namings);
        int copied = 0;
        for (Stmt statement : statements) {
            if (statement.span().source() == source && statement.span().start() >= copied) {
                String name = Passage.declaredBy(statement);
                Passage passage = null;
                if (name != null) {
                    passage = definitions.get(name);
                } else if (input.finished() || statement instanceof Decl) {
                    passage = step(statement, namings, statements);
                }
                boolean own = passage != null && passage.statement == statement;
                pieces.add(new Piece(
                        source.text().substring(copied, statement.span().start()), own ? passage : null));
                copied = statement.span().end();
            }
        }
        pieces.add(new Piece(source.text().substring(copied).stripTrailing() + "\n", null));
        definitions.forEach((name, definition) -> {
            if (namings.containsKey(name) && namings.get(name) != Naming.KEPT) {
                resolve(definition);
            }
            if (definition.statement.span().source() != source) {
                pieces.add(new Piece("", definition));
                pieces.add(new Piece("\n", null));
            }
        });
        Map<String, Passage> changes = new HashMap<>(definitions);
        changes.values().removeIf(Replay::isType);
        before.forEach((name, old) -> {
            Passage now = meanings.get(name);
            if (old != null && namings.get(name) == Naming.KEPT) {
                old.kept = true;
            } else if (now != null && now != old && !name.equals(LAST_VALUE) && !isType(old) && !isType(now)) {
                changes.put(name, now);
            }
        });
        followWithLastingCode(input, changes, List.copyOf(pieces.subList(first, pieces.size())));
    }

    private void followWithLastingCode(Journal.Entry input, Map<String, Passage> changes, List<Piece> own) {
        List<Passage> passages =
                own.stream().map(Piece::passage).filter(Objects::nonNull).toList();
        List<Passage> steps = passages.stream()
                .filter(passage -> !(passage.statement instanceof Decl))
                .toList();
        // One declaration of a variable has run its initialiser before it changes the name.
        boolean alone = steps.isEmpty()
                || (steps.size() == 1 && changes.containsValue(steps.getFirst()) && steps.getFirst().name != null);
        steps.forEach(lasting::noteRun);
        if (!changes.isEmpty()) {
            for (Passage assignment : lasting.follow(changes, input, alone)) {
                pieces.add(new Piece("", assignment));
                pieces.add(new Piece("\n", null));
            }
        }
        for (Passage passage : passages) {
            lasting.add(passage, passage.statement.span().source().name());
        }
    }

    static boolean isType(@Nullable Passage passage) {
        return passage != null
                && (passage.statement instanceof Decl.ClassDecl || passage.statement instanceof Decl.EnumDecl);
    }

    /** Adds the functions that mention a name with a new meaning and had no code to recompile, as a generic may not. */
    private Map<String, Naming> withUsers(Map<String, Naming> reported) {
        Map<String, Naming> namings = new LinkedHashMap<>(reported);
        Set<String> changed = new HashSet<>(reported.keySet());
        changed.removeIf(
                name -> reported.get(name) != Naming.ANEW || !meanings.containsKey(name) || name.equals(LAST_VALUE));
        if (!changed.isEmpty()) {
            meanings.forEach((name, user) -> {
                if (user.statement instanceof Decl.Function
                        && !user.kept
                        && !Collections.disjoint(changed, user.uses.keySet())) {
                    namings.putIfAbsent(name, waiting.contains(user) ? Naming.WAITING : Naming.IN_PLACE);
                }
            });
        }
        return namings;
    }

    /** None if a word that was taught later has made the input unreadable. It is then kept as it is. */
    private List<Stmt> statements(Source source) {
        try {
            return Parser.input(source, grammar, NOTHING);
        } catch (CompileError e) {
            return List.of();
        }
    }

    /** Gives a passage to what the input declares, to what it had recompiled, and to the callers of what it replaced. */
    private Map<String, Passage> define(List<Stmt> statements, Map<String, Naming> namings) {
        Map<String, Passage> definitions = new LinkedHashMap<>();
        for (Stmt statement : statements) {
            String name = Passage.declaredBy(statement);
            if (name != null) {
                definitions.put(name, new Passage(statement, name, grammar));
            }
        }
        for (String name : namings.keySet()) {
            Passage old = meanings.get(name);
            if (old != null
                    && (old.statement instanceof Decl.Function || old.statement instanceof Decl.Const)
                    && namings.get(name) != Naming.KEPT
                    && !declaresVariable(statements, name)) {
                definitions.putIfAbsent(name, new Passage(old.statement, name, grammar));
            }
        }
        Set<Passage> replaced = new HashSet<>();
        definitions.forEach((name, definition) -> {
            Passage old = meanings.put(name, definition);
            if (namings.get(name) == Naming.WAITING) {
                waiting.add(definition);
            } else if (old != null && namings.get(name) == Naming.IN_PLACE) {
                old.replacement = definition;
                replaced.add(old);
            }
        });
        repeatCallers(replaced, definitions, namings);
        return definitions;
    }

    private static boolean declaresVariable(List<Stmt> statements, String name) {
        return statements.stream().anyMatch(statement -> name.equals(boundBy(statement)));
    }

    /** The name of the variable, intent or namespace that a statement declares. */
    static @Nullable String boundBy(Stmt statement) {
        Name name = statement instanceof Decl.Namespace space ? space.path().getFirst() : Passage.variableOf(statement);
        return name == null ? null : name.text();
    }

    private void repeatCallers(Set<Passage> replaced, Map<String, Passage> definitions, Map<String, Naming> namings) {
        List<Passage> repeats = new ArrayList<>();
        for (int known = 0; known < replaced.size(); ) {
            known = replaced.size();
            meanings.replaceAll((name, caller) -> {
                if (!(caller.statement instanceof Decl.Function)
                        || definitions.containsKey(name)
                        || waiting.contains(caller)
                        || namings.get(name) == Naming.KEPT
                        || Collections.disjoint(replaced, caller.uses.values())) {
                    return caller;
                }
                Passage repeat = new Passage(caller.statement, name, grammar);
                repeat.uses.putAll(caller.uses);
                caller.replacement = repeat;
                replaced.add(caller);
                definitions.put(name, repeat);
                repeats.add(repeat);
                return repeat;
            });
        }
        for (Passage repeat : repeats) {
            repeat.uses.replaceAll((_, used) -> used.replacement == null ? used : used.replacement);
        }
    }

    /** A statement that runs. A variable's declaration that only assigns defines nothing, and uses the first one. */
    private Passage step(Stmt statement, Map<String, Naming> namings, List<Stmt> input) {
        String name = boundBy(statement);
        Passage old = meanings.get(name);
        boolean repeats = false;
        if (statement instanceof Decl.Namespace) {
            repeats = old != null && old.statement instanceof Decl.Namespace;
        } else if (name != null && old != null && Passage.variableOf(old.statement) != null) {
            repeats = !(statement instanceof Stmt.Variable variable && variable.value() == null)
                    && (namings.get(name) == Naming.IN_PLACE
                            || (input.contains(old.statement) && mayCapture(input, name)));
        } else if (statement instanceof Stmt.Expression last && last.shown() && namings.containsKey(LAST_VALUE)) {
            name = LAST_VALUE;
        }
        Passage passage = new Passage(statement, repeats ? null : name, grammar);
        resolve(passage);
        if (name != null && !repeats) {
            meanings.put(name, passage);
        }
        if (repeats || statement instanceof Decl.Namespace) {
            passage.uses.put(name, meanings.get(name));
        }
        return passage;
    }

    /** Whether code in an input could tell a second declaration of a variable from an assignment. */
    private boolean mayCapture(List<Stmt> input, String name) {
        return input.stream().anyMatch(statement -> {
            Passage passage = new Passage(statement, null, grammar);
            return (statement instanceof Decl ? passage.mentions() : passage.deferredMentions()).contains(name);
        });
    }
}
