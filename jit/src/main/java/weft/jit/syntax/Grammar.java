package weft.jit.syntax;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import weft.jit.source.Source;
import weft.jit.source.Span;

/**
 * All that the parser has been taught, by modules and by directives. Parsing changes it, so an input that may fail is
 * parsed with a {@link #copy}.
 */
public final class Grammar {
    final Map<String, Hook<Stmt>> statements = new HashMap<>();
    final Map<String, Hook<Expr>> expressions = new HashMap<>();
    final Map<String, Hook<TypeExpr>> types = new HashMap<>();
    final Set<String> modifiers = new HashSet<>();
    final Set<String> reserved = new HashSet<>();

    /** Each file that has been read, by its identity. */
    final Map<String, Source> included = new HashMap<>();

    Lessons lessons = Lessons.NONE;
    private long freshNames;

    public Grammar() {}

    public Grammar copy() {
        Grammar copy = new Grammar();
        copy.statements.putAll(statements);
        copy.expressions.putAll(expressions);
        copy.types.putAll(types);
        copy.modifiers.addAll(modifiers);
        copy.reserved.addAll(reserved);
        copy.included.putAll(included);
        copy.lessons = lessons;
        copy.freshNames = freshNames;
        return copy;
    }

    /** An unreserved word opens the statement only before another word, a block, or parentheses and a block. */
    public void statement(String word, boolean isReserved, Hook<Stmt> hook) {
        statements.put(word, hook);
        if (isReserved) {
            reserved.add(word);
        }
    }

    /** An unreserved word opens the expression only where it would open a statement. */
    public void expression(String word, boolean isReserved, Hook<Expr> hook) {
        expressions.put(word, hook);
        if (isReserved) {
            reserved.add(word);
        }
    }

    /** Reserves a word that starts a type. At the start of a statement, a statement hook for it wins. */
    public void type(String word, Hook<TypeExpr> hook) {
        types.put(word, hook);
        reserved.add(word);
    }

    /** A word that may stand before a declaration, and becomes one of its annotations. */
    public void modifier(String word) {
        modifiers.add(word);
    }

    /** A name that no program can write and that no other call answers. */
    public Name fresh(String hint, Span at) {
        return new Name(hint + "$" + ++freshNames, at, false);
    }
}
