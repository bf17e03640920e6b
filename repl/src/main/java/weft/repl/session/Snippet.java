package weft.repl.session;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.hooks.CustomStatement;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.parser.Lexeme;

/**
 * One top-level statement of a saved script, and the snippets that define the names in it. Renaming goes by the text: every
 * occurrence changes, except after a dot or as a member. So a local that shadows the name is renamed too, which is harmless.
 * Parameters and the names of arguments are left alone, since they must agree, and so are variants.
 */
final class Snippet {
    /** The words after which code may run at any later time. */
    private static final Set<String> DEFERRING = Set.of("spawn", "intent", "=>");

    final Stmt statement;

    /** What it defines, if anything. */
    final @Nullable String name;

    final Map<String, Snippet> uses = new HashMap<>();

    /** For {@code var (a, b) = ...}, a snippet for each name, which has no text of its own in the script. */
    final List<Snippet> parts = new ArrayList<>();

    /** The snippet of whose {@link #parts} it is one, if any. */
    @Nullable
    Snippet whole;

    /** For such a part, the earlier variable that it only assigns, if it does. */
    @Nullable
    Snippet assigned;

    /** The function that replaced this one for every caller. */
    @Nullable
    Snippet replacement;

    /** Whether it failed to compile after a redefinition, and so goes on using the earlier definitions. */
    boolean kept;

    private final String text;
    private final List<Lexeme> lexemes;
    private final Set<Integer> members = new HashSet<>();

    Snippet(Stmt statement, @Nullable String name, SnippetReader reader) {
        this.statement = statement;
        this.name = name;
        this.text = statement.span().text();
        this.lexemes = Lexeme.scan(text, reader.grammar());
        keepParameters(statement);
        keepVariants(reader);
        switch (statement) {
            case Decl.ClassDecl type -> {
                type.fields().forEach(field -> members.add(offsetOf(field.name())));
                type.methods().forEach(method -> members.add(offsetOf(method.name())));
            }
            case Stmt.Unpack unpack -> unpack.variables().forEach(variable -> members.add(offsetOf(variable)));
            case Decl.EnumDecl type -> {
                type.cases().forEach(variant -> members.add(offsetOf(variant.name())));
                type.methods().forEach(method -> members.add(offsetOf(method.name())));
            }
            default -> {
                Name variable = variableOf(statement);
                if (variable != null) {
                    members.add(offsetOf(variable));
                }
            }
        }
    }

    private void keepVariants(SnippetReader reader) {
        Span all = statement.span();
        for (Lexeme lexeme : lexemes) {
            Span word = new Span(all.source(), all.start() + lexeme.start(), all.start() + lexeme.end());
            if (lexeme.kind() == Lexeme.Kind.NAME && reader.isHidingVariant().test(word)) {
                members.add(lexeme.start());
            }
        }
    }

    /** Notes each parameter and its uses, which are all of its spelling in the function but those in default values. */
    private void keepParameters(Stmt declaration) {
        switch (declaration) {
            case Decl.Namespace space -> space.statements().forEach(this::keepParameters);
            case Decl.ClassDecl type -> type.methods().forEach(this::keepParameters);
            case Decl.EnumDecl type -> {
                for (Decl.Case variant : type.cases()) {
                    for (int i = 0; i < variant.partNames().size(); i++) {
                        keepNameAfter(
                                variant.partNames().get(i),
                                variant.payload().get(i).span());
                    }
                }
                type.methods().forEach(this::keepParameters);
            }
            case Decl.Function function -> {
                function.parameters().forEach(parameter -> members.add(offsetOf(parameter.name())));
                if (function.body() != null) {
                    keepWords(function.parameterNames(), function.body().get().span());
                }
            }
            default -> {}
        }
    }

    private void keepNameAfter(String name, Span type) {
        int end = type.end() - statement.span().start();
        for (int i = 1; i < lexemes.size(); i++) {
            if (lexemes.get(i - 1).end() == end && word(i).equals(name)) {
                members.add(lexemes.get(i).start());
            }
        }
    }

    private void keepWords(List<String> words, Span within) {
        for (int i = 0; i < lexemes.size(); i++) {
            int at = statement.span().start() + lexemes.get(i).start();
            if (at >= within.start() && at < within.end() && words.contains(word(i))) {
                members.add(lexemes.get(i).start());
            }
        }
    }

    /** The variable or intent that a statement declares. */
    static @Nullable Name variableOf(Stmt statement) {
        return switch (statement) {
            case Stmt.Variable variable -> variable.name();
            case CustomStatement custom -> custom.declares();
            default -> null;
        };
    }

    static @Nullable String declaredBy(Stmt statement) {
        return switch (statement) {
            case Decl.Function function -> function.name().text();
            case Decl.ClassDecl type -> type.name().text();
            case Decl.EnumDecl type -> type.name().text();
            case Decl.Alias type -> type.name().text();
            case Decl.Const constant -> constant.name().text();
            default -> null;
        };
    }

    /** Adds the part for one of the names that it declares. */
    Snippet addPart(Name variable, SnippetReader reader) {
        Stmt declaration = new Stmt.Variable(List.of(), null, variable, null, null, "", variable.span());
        Snippet part = new Snippet(declaration, variable.text(), reader);
        part.whole = this;
        parts.add(part);
        return part;
    }

    /** Binds each name in it to the current definition. */
    void resolve(Map<String, Snippet> meanings) {
        for (int i = 0; i < lexemes.size(); i++) {
            Snippet meaning = isMention(i) ? meanings.get(word(i)) : null;
            if (meaning != null) {
                uses.put(word(i), meaning);
            }
        }
        if (statement instanceof Decl.Namespace namespace) {
            for (Stmt member : namespace.statements()) {
                uses.remove(declaredBy(member));
                member.variables().forEach(own -> uses.remove(own.text()));
            }
        }
    }

    /** The names in code that may run after the statement has ended: a method, a closure, a task or an intent. */
    Set<String> deferredMentions() {
        Set<String> names = new HashSet<>();
        boolean deferred = isAlwaysHeld();
        for (int i = 0; i < lexemes.size(); i++) {
            deferred |= DEFERRING.contains(word(i));
            if (deferred && isMention(i)) {
                names.add(word(i));
            }
        }
        return names;
    }

    /** Whether its code can be run for as long as the session lasts, as a method or a thread's initialiser can. */
    boolean isAlwaysHeld() {
        return statement instanceof Stmt.Variable variable
                ? !variable.annotations().isEmpty()
                : statement instanceof Decl && !(statement instanceof Decl.Function || statement instanceof Decl.Const);
    }

    /** The names that it calls, or with {@code called} false those that it uses in any other way. */
    Set<String> mentions(boolean called) {
        Set<String> names = new HashSet<>();
        for (int i = 0; i < lexemes.size(); i++) {
            if (isMention(i) && word(i + 1).equals("(") == called) {
                names.add(word(i));
            }
        }
        return names;
    }

    /** Whether running it could do more than yield a value. */
    boolean mayHaveEffects() {
        for (int i = 0; i < lexemes.size(); i++) {
            if (word(i).equals("(") || lexemes.get(i).kind() == Lexeme.Kind.KEYWORD) {
                return true;
            }
        }
        return false;
    }

    /** The words in it that may stand for a definition. */
    Set<String> mentions() {
        Set<String> names = new HashSet<>();
        for (int i = 0; i < lexemes.size(); i++) {
            if (isMention(i)) {
                names.add(word(i));
            }
        }
        return names;
    }

    List<String> words() {
        List<String> words = new ArrayList<>();
        for (int i = 0; i < lexemes.size(); i++) {
            words.add(word(i));
        }
        return words;
    }

    int offsetOf(Name part) {
        return part.span().start() - statement.span().start();
    }

    /** Its text between two offsets, neither inside a lexeme, with each name that is in {@code spellings} renamed. */
    String spelled(int from, int to, Map<Snippet, String> spellings) {
        StringBuilder spelled = new StringBuilder();
        int copied = from;
        for (int i = 0; i < lexemes.size(); i++) {
            Lexeme lexeme = lexemes.get(i);
            String spelling = isMention(i) ? spellings.get(uses.get(word(i))) : null;
            if (spelling != null && lexeme.start() >= from && lexeme.end() <= to) {
                spelled.append(text, copied, lexeme.start()).append(spelling);
                copied = lexeme.end();
            }
        }
        return spelled.append(text, copied, to).toString();
    }

    private boolean isMention(int index) {
        return lexemes.get(index).kind() == Lexeme.Kind.NAME
                && !word(index - 1).equals(".")
                && !members.contains(lexemes.get(index).start())
                && !isWildcard(index)
                && !namesArgument(index);
    }

    private boolean namesArgument(int index) {
        return word(index + 1).equals(":")
                && (word(index - 1).equals("(") || word(index - 1).equals(","));
    }

    /** An underscore among the names of a pattern, a closure, a loop or a tuple that is assigned. */
    private boolean isWildcard(int index) {
        if (!word(index).equals("_")) {
            return false;
        }
        int next = index + 1;
        while (word(next).equals(",")) {
            next += 2;
        }
        while (word(next).equals(")")) {
            next++;
        }
        boolean unpacked = word(next).equals("=") && word(next - 1).equals(")");
        return unpacked || word(next).equals("=>") || word(next).equals("in");
    }

    private String word(int index) {
        return index < 0 || index >= lexemes.size()
                ? ""
                : text.substring(lexemes.get(index).start(), lexemes.get(index).end());
    }
}
