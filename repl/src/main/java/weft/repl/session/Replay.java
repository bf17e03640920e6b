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
import weft.jit.check.api.NameChange;
import weft.jit.source.CompileError;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.parser.Parser;
import weft.jit.types.Symbols;

/**
 * Goes through a session's inputs again to find what each name meant where it was used. A function is repeated
 * whenever the meaning of a name in it changes, so that each statement can call the versions that were current when it ran.
 */
final class Replay {
    static final String LAST_VALUE = "_";

    private static final SourceLoader NOTHING = (_, path) -> new SourceLoader.Loaded(path, new Source(path, "", false));

    /** A snippet and the text before it: blanks, comments and taught rules. An input's last piece has only that text. */
    record Piece(String lead, @Nullable Snippet snippet) {}

    final List<Piece> pieces = new ArrayList<>();
    final Map<String, Snippet> meanings = new LinkedHashMap<>();

    /** The functions that use a name which is not defined yet. */
    final Set<Snippet> waiting = new HashSet<>();

    final LongLivedCode longLived;

    private final SnippetReader reader;
    private final Predicate<Name> isLibraryName;

    /** For each loaded file, the names in it that are the library's whatever the other inputs declare. */
    private final Map<Source, Set<String>> libraryNames = new HashMap<>();

    /** For each loaded file, the key in {@link #meanings} of each name that is private to it. */
    private final Map<Source, Map<String, String>> privateKeys = new HashMap<>();

    Replay(SnippetReader reader, Predicate<Name> isLibraryName) {
        this.reader = reader;
        this.longLived = new LongLivedCode(reader, this::libraryCallsOf);
        this.isLibraryName = isLibraryName;
    }

    /** Whether a loaded file means the library's definition by this name, which a declaration in the script would hide. */
    boolean mustKeepLibraryMeaning(String name) {
        return libraryNames.values().stream().anyMatch(names -> names.contains(name));
    }

    /** The names by which a snippet calls the library, and which the session has since declared. */
    Set<String> libraryCallsOf(Snippet snippet) {
        Set<String> names = snippet.mentions(true);
        names.removeIf(name -> snippet.uses.containsKey(name)
                || !meanings.containsKey(name)
                || !isLibraryName.test(new Name(name, snippet.statement.span(), false)));
        return names;
    }

    /** A whole text as one snippet, whose names mean what they do now. */
    Snippet snippetOf(Source source) {
        Snippet snippet = new Snippet(
                new Stmt.Block(List.of(), new Span(source, 0, source.text().length())), null, reader);
        resolve(snippet);
        return snippet;
    }

    private void resolve(Snippet snippet) {
        snippet.resolve(meanings);
        Source source = snippet.statement.span().source();
        snippet.uses.keySet().removeAll(libraryNames.getOrDefault(source, Set.of()));
        privateKeys.getOrDefault(source, Map.of()).forEach((name, key) -> {
            if (meanings.containsKey(key) && snippet.mentions().contains(name)) {
                snippet.uses.put(name, meanings.get(key));
            }
        });
    }

    /** The compiler reports a private name under a qualified name of its own, which serves as its key here too. */
    private void notePrivateNames(Source file, List<Stmt> statements, Set<String> reported) {
        Map<String, String> keys = new HashMap<>();
        for (Stmt statement : statements) {
            String declared = Snippet.declaredBy(statement);
            String name = declared != null ? declared : boundBy(statement);
            if (name != null && statement.isPrivate()) {
                reported.stream()
                        .filter(key -> !key.equals(name) && Symbols.display(key).equals(name))
                        .findFirst()
                        .ifPresent(key -> keys.put(name, key));
            }
        }
        privateKeys.put(file, keys);
    }

    private @Nullable String keyOf(Stmt statement, @Nullable String name) {
        Map<String, String> keys = privateKeys.get(statement.span().source());
        return keys == null ? name : keys.getOrDefault(name, name);
    }

    void add(Journal.Entry input) {
        Source source = new Source(input.name(), input.text(), false);
        int first = pieces.size();
        if (input.loaded()) {
            Snippet file = snippetOf(source);
            Set<String> names = file.mentions();
            names.removeIf(name -> input.nameChanges().containsKey(name)
                    || !isLibraryName.test(new Name(name, file.statement.span(), false)));
            libraryNames.put(source, names);
        }
        List<Stmt> statements = statements(source);
        if (input.loaded()) {
            notePrivateNames(source, statements, input.nameChanges().keySet());
        }
        Map<String, NameChange> nameChanges = withDependents(input.nameChanges());
        Map<String, Snippet> before = new HashMap<>();
        nameChanges.keySet().forEach(name -> before.put(name, meanings.get(name)));
        Map<String, Snippet> definitions = define(statements, nameChanges);
        int copied = 0;
        for (Stmt statement : statements) {
            if (statement.span().source() == source && statement.span().start() >= copied) {
                String name = keyOf(statement, Snippet.declaredBy(statement));
                Snippet snippet = null;
                if (name != null) {
                    snippet = definitions.get(name);
                } else if (input.finished() || statement instanceof Decl) {
                    snippet = step(statement, nameChanges, statements);
                }
                boolean own = snippet != null && snippet.statement == statement;
                pieces.add(new Piece(
                        source.text().substring(copied, statement.span().start()), own ? snippet : null));
                if (snippet != null && own) {
                    snippet.parts.forEach(part -> pieces.add(new Piece("", part)));
                }
                copied = statement.span().end();
            }
        }
        pieces.add(new Piece(source.text().substring(copied).stripTrailing() + "\n", null));
        definitions.forEach((name, definition) -> {
            if (nameChanges.containsKey(name) && nameChanges.get(name) != NameChange.KEPT) {
                resolve(definition);
            }
            if (definition.statement.span().source() != source) {
                pieces.add(new Piece("", definition));
                pieces.add(new Piece("\n", null));
            }
        });
        Map<String, Snippet> changes = new HashMap<>(definitions);
        changes.values().removeIf(Replay::isType);
        before.forEach((name, old) -> {
            Snippet now = meanings.get(name);
            if (old != null && nameChanges.get(name) == NameChange.KEPT) {
                old.kept = true;
            } else if (now != null && now != old && !name.equals(LAST_VALUE) && !isType(old) && !isType(now)) {
                changes.put(name, now);
            }
        });
        followWithLongLivedCode(input, changes, List.copyOf(pieces.subList(first, pieces.size())));
    }

    private void followWithLongLivedCode(Journal.Entry input, Map<String, Snippet> changes, List<Piece> own) {
        List<Snippet> snippets =
                own.stream().map(Piece::snippet).filter(Objects::nonNull).toList();
        List<Snippet> steps = snippets.stream()
                .filter(snippet -> !(snippet.statement instanceof Decl))
                .toList();
        // One declaration of a variable has run its initialiser before it changes the name.
        boolean alone = steps.isEmpty()
                || (steps.size() == 1 && changes.containsValue(steps.getFirst()) && steps.getFirst().name != null);
        steps.forEach(longLived::noteRun);
        if (!changes.isEmpty()) {
            for (Snippet assignment : longLived.follow(changes, input, alone)) {
                pieces.add(new Piece("", assignment));
                pieces.add(new Piece("\n", null));
            }
        }
        for (Snippet snippet : snippets) {
            longLived.add(snippet, snippet.statement.span().source().name());
        }
    }

    static boolean isType(@Nullable Snippet snippet) {
        return snippet != null
                && (snippet.statement instanceof Decl.ClassDecl
                        || snippet.statement instanceof Decl.EnumDecl
                        || snippet.statement instanceof Decl.Alias);
    }

    /** Adds the functions that mention a name with a new meaning and had no code to recompile, as a generic may not. */
    private Map<String, NameChange> withDependents(Map<String, NameChange> reported) {
        Map<String, NameChange> nameChanges = new LinkedHashMap<>(reported);
        Set<String> changed = new HashSet<>(reported.keySet());
        changed.removeIf(name ->
                reported.get(name) != NameChange.REBOUND || !meanings.containsKey(name) || name.equals(LAST_VALUE));
        if (!changed.isEmpty()) {
            meanings.forEach((name, user) -> {
                if (user.statement instanceof Decl.Function
                        && !user.kept
                        && !Collections.disjoint(changed, user.uses.keySet())) {
                    nameChanges.putIfAbsent(name, waiting.contains(user) ? NameChange.WAITING : NameChange.IN_PLACE);
                }
            });
        }
        return nameChanges;
    }

    /** None if a word that was taught later has made the input unreadable. It is then kept as it is. */
    private List<Stmt> statements(Source source) {
        try {
            return Parser.input(source, reader.grammar(), NOTHING);
        } catch (CompileError e) {
            return List.of();
        }
    }

    /** Gives a snippet to what the input declares, to what it had recompiled, and to the callers of what it replaced. */
    private Map<String, Snippet> define(List<Stmt> statements, Map<String, NameChange> nameChanges) {
        Map<String, Snippet> definitions = new LinkedHashMap<>();
        for (Stmt statement : statements) {
            String name = keyOf(statement, Snippet.declaredBy(statement));
            if (name != null) {
                definitions.put(name, new Snippet(statement, name, reader));
            }
        }
        for (String name : nameChanges.keySet()) {
            Snippet old = meanings.get(name);
            if (old != null
                    && (old.statement instanceof Decl.Function || old.statement instanceof Decl.Const)
                    && nameChanges.get(name) != NameChange.KEPT
                    && !declaresVariable(statements, name)) {
                definitions.putIfAbsent(name, new Snippet(old.statement, name, reader));
            }
        }
        Set<Snippet> replaced = new HashSet<>();
        definitions.forEach((name, definition) -> {
            Snippet old = meanings.put(name, definition);
            if (nameChanges.get(name) == NameChange.WAITING) {
                waiting.add(definition);
            } else if (old != null && nameChanges.get(name) == NameChange.IN_PLACE) {
                old.replacement = definition;
                replaced.add(old);
            }
        });
        repeatCallers(replaced, definitions, nameChanges);
        return definitions;
    }

    private static boolean declaresVariable(List<Stmt> statements, String name) {
        return statements.stream()
                .anyMatch(statement -> name.equals(boundBy(statement))
                        || statement.variables().stream()
                                .anyMatch(variable -> variable.text().equals(name)));
    }

    /** The name of the variable, intent or namespace that a statement declares. */
    static @Nullable String boundBy(Stmt statement) {
        Name name = statement instanceof Decl.Namespace space ? space.path().getFirst() : Snippet.variableOf(statement);
        return name == null ? null : name.text();
    }

    private void repeatCallers(
            Set<Snippet> replaced, Map<String, Snippet> definitions, Map<String, NameChange> nameChanges) {
        List<Snippet> repeats = new ArrayList<>();
        for (int known = 0; known < replaced.size(); ) {
            known = replaced.size();
            meanings.replaceAll((name, caller) -> {
                if (!(caller.statement instanceof Decl.Function)
                        || definitions.containsKey(name)
                        || waiting.contains(caller)
                        || nameChanges.get(name) == NameChange.KEPT
                        || Collections.disjoint(replaced, caller.uses.values())) {
                    return caller;
                }
                Snippet repeat = new Snippet(caller.statement, name, reader);
                repeat.uses.putAll(caller.uses);
                caller.replacement = repeat;
                replaced.add(caller);
                definitions.put(name, repeat);
                repeats.add(repeat);
                return repeat;
            });
        }
        for (Snippet repeat : repeats) {
            repeat.uses.replaceAll((_, used) -> used.replacement == null ? used : used.replacement);
        }
    }

    /** The snippet for a statement that runs. Declaring a variable again may only assign it, and then it uses the first declaration. */
    private Snippet step(Stmt statement, Map<String, NameChange> nameChanges, List<Stmt> input) {
        String name = keyOf(statement, boundBy(statement));
        Snippet old = meanings.get(name);
        boolean repeats = false;
        if (statement instanceof Decl.Namespace) {
            repeats = old != null && old.statement instanceof Decl.Namespace;
        } else if (name != null) {
            repeats = !(statement instanceof Stmt.Variable variable && variable.value() == null)
                    && onlyAssigns(name, nameChanges, input);
        } else if (statement instanceof Stmt.Expression last && last.shown() && nameChanges.containsKey(LAST_VALUE)) {
            name = LAST_VALUE;
        }
        Snippet snippet = new Snippet(statement, repeats ? null : name, reader);
        resolve(snippet);
        if (name != null && !repeats) {
            meanings.put(name, snippet);
        }
        if (repeats || statement instanceof Decl.Namespace) {
            snippet.uses.put(boundBy(statement), meanings.get(name));
        }
        if (statement instanceof Stmt.Unpack unpack) {
            for (Name variable : unpack.variables()) {
                Snippet part = snippet.addPart(variable, reader);
                if (onlyAssigns(variable.text(), nameChanges, input)) {
                    part.assigned = meanings.get(variable.text());
                    part.uses.put(variable.text(), part.assigned);
                } else {
                    meanings.put(variable.text(), part);
                }
            }
        }
        return snippet;
    }

    private boolean onlyAssigns(String name, Map<String, NameChange> nameChanges, List<Stmt> input) {
        Snippet old = meanings.get(name);
        if (old == null || Snippet.variableOf(old.statement) == null) {
            return false;
        }
        Stmt declaration = old.whole == null ? old.statement : old.whole.statement;
        return nameChanges.get(name) == NameChange.IN_PLACE || (input.contains(declaration) && mayCapture(input, name));
    }

    /** Whether code in an input could tell a second declaration of a variable from an assignment. */
    private boolean mayCapture(List<Stmt> input, String name) {
        return input.stream().anyMatch(statement -> {
            Snippet snippet = new Snippet(statement, null, reader);
            return (statement instanceof Decl ? snippet.mentions() : snippet.deferredMentions()).contains(name);
        });
    }
}
