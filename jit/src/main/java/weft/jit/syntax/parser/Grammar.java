package weft.jit.syntax.parser;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import weft.jit.source.Source;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.syntax.rules.FreshNames;
import weft.jit.syntax.rules.SyntaxRules;

/**
 * All that the parser has been taught, by modules and by directives. Parsing changes it, so an input that may fail is
 * parsed with a {@link #copy}.
 */
public final class Grammar implements FreshNames {
    final Map<String, Hook<Stmt>> statements = new HashMap<>();
    final Map<String, Hook<Expr>> expressions = new HashMap<>();
    final Map<String, Hook<TypeExpr>> types = new HashMap<>();
    final Set<String> modifiers = new HashSet<>();
    final Set<String> reserved = new HashSet<>();

    /** Each file that has been read, by its identity. */
    final Map<String, Source> included = new HashMap<>();

    SyntaxRules syntax = SyntaxRules.NONE;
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
        copy.syntax = syntax;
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

    @Override
    public Name fresh(String hint, Span at) {
        return Name.generate(hint, ++freshNames, at);
    }
}
