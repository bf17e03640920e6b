package weft.repl.session;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;
import weft.jit.source.Span;
import weft.jit.syntax.Decl;
import weft.jit.syntax.Expr;
import weft.jit.syntax.Grammar;
import weft.jit.syntax.Parser;
import weft.jit.syntax.Stmt;

/**
 * The inputs that a session accepted, and the script that they add up to. A script may not do all that the prompt may,
 * so only the last definition of a name is kept, a second declaration of a variable becomes an assignment, semicolons
 * are put in, and of an input that failed only the declarations remain.
 */
final class Journal {
    private static final SourceLoader NOTHING = (_, path) -> new SourceLoader.Loaded(path, new Source(path, "", false));

    private final List<Entry> entries = new ArrayList<>();

    private record Entry(String text, boolean finished) {}

    private record Parsed(Source source, List<Stmt> statements, boolean finished) {}

    void add(String text, Result result) {
        if (result instanceof Result.Finished || result instanceof Result.Panicked) {
            entries.add(new Entry(text, result instanceof Result.Finished));
        }
    }

    /** Unless {@code whole}, it has only what declares something. */
    String script(Grammar grammar, boolean whole) {
        List<Parsed> inputs = new ArrayList<>();
        Map<String, Stmt> lastDefinitions = new HashMap<>();
        for (Entry entry : entries) {
            Source source = new Source("", entry.text(), false);
            inputs.add(new Parsed(source, statements(source, grammar), entry.finished()));
            for (Stmt statement : inputs.getLast().statements()) {
                String name = definedName(statement);
                if (name != null) {
                    lastDefinitions.put(name, statement);
                }
            }
        }
        StringBuilder script = new StringBuilder();
        Set<String> variables = new HashSet<>();
        for (Parsed input : inputs) {
            StringBuilder text = new StringBuilder();
            int copied = 0;
            for (Stmt statement : input.statements()) {
                Span span = statement.span();
                if (span.source() == input.source() && span.start() >= copied) {
                    String name = definedName(statement);
                    boolean superseded = name != null && lastDefinitions.get(name) != statement;
                    boolean kept = !superseded
                            && (input.finished() || statement instanceof Decl)
                            && !onlyShows(statement)
                            && (whole || declares(statement));
                    text.append(input.source().text(), copied, span.start())
                            .append(kept ? rewritten(statement, variables) : "");
                    copied = span.end();
                }
            }
            String all = (text + input.source().text().substring(copied)).strip();
            script.append(all).append(all.isEmpty() ? "" : "\n");
        }
        return script.toString();
    }

    /** None if a word that was taught later has made the input unreadable. It is then kept as it is. */
    private static List<Stmt> statements(Source source, Grammar grammar) {
        try {
            return Parser.input(source, grammar, NOTHING);
        } catch (CompileError e) {
            return List.of();
        }
    }

    private static boolean declares(Stmt statement) {
        return statement instanceof Decl || statement instanceof Stmt.Variable || statement instanceof Stmt.Using;
    }

    private static boolean onlyShows(Stmt statement) {
        return statement instanceof Stmt.Expression shown && shown.value() instanceof Expr.Identifier;
    }

    private static String rewritten(Stmt statement, Set<String> variables) {
        String text = statement.span().text();
        if (statement instanceof Stmt.Variable variable
                && !variables.add(variable.name().text())
                && variable.value() != null) {
            text = text.substring(
                    variable.name().span().start() - statement.span().start());
        }
        boolean simple = statement instanceof Stmt.Variable
                || statement instanceof Stmt.Assign
                || statement instanceof Stmt.Expression;
        boolean ended = text.endsWith(";") || text.startsWith("#") || (text.endsWith("}") && !simple);
        return ended ? text : text + ";";
    }

    private static @Nullable String definedName(Stmt statement) {
        return switch (statement) {
            case Decl.Function function -> function.name().text();
            case Decl.ClassDecl type -> type.name().text();
            case Decl.EnumDecl type -> type.name().text();
            case Decl.Const constant -> constant.name().text();
            default -> null;
        };
    }
}
